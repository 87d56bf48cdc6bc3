package dev.partload.table;

import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ValueText;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hive's names for partitions, such as {@code y=2024/city=a%2Fb}, which are also their folders. */
public final class PartitionNames {
  public static final String DEFAULT_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  /** The bytes that HDFS and local file systems allow in the name of a folder. */
  public static final int LONGEST_FOLDER = 255;

  private static final String RESERVED = "\"#%'*/:=?\\{[]^\u007f";
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private PartitionNames() {}

  /** A value as the catalog holds it. */
  public static String valueText(@Nullable Object value, ColumnType type, String defaultPartition) {
    String text =
        value == null
            ? ""
            : value instanceof byte[] bytes
                ? HexFormat.ofDelimiter(" ").formatHex(bytes)
                : ValueText.of(value, type);
    return text.isEmpty() ? defaultPartition : text;
  }

  /** The name for these leading values. An unpartitioned table's is empty. */
  public static String name(List<Column> partitionColumns, List<String> values) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < values.size(); i++) {
      name.append(i == 0 ? "" : "/").append(folder(partitionColumns.get(i).name(), values.get(i)));
    }
    return name.toString();
  }

  public static String folder(String column, String value) {
    return escape(column) + "=" + escape(value);
  }

  /** The unescaped values in a partition's name. */
  public static List<String> values(String name) {
    List<String> values = new ArrayList<>();
    for (String folder : name.isEmpty() ? new String[0] : name.split("/", -1)) {
      values.add(unescape(folder.substring(folder.indexOf('=') + 1)));
    }
    return List.copyOf(values);
  }

  /** As in Hive, a percent sign without two hexadecimal digits stands for itself. */
  public static String unescape(String text) {
    StringBuilder out = new StringBuilder(text.length());
    int at = 0;
    while (at < text.length()) {
      if (text.charAt(at) == '%'
          && at + 2 < text.length()
          && HexFormat.isHexDigit(text.charAt(at + 1))
          && HexFormat.isHexDigit(text.charAt(at + 2))) {
        out.append((char) HexFormat.fromHexDigits(text, at + 1, at + 3));
        at += 3;
      } else {
        out.append(text.charAt(at++));
      }
    }
    return out.toString();
  }

  public static String escape(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || RESERVED.indexOf(c) >= 0) {
        out.append('%').append(HEX.toHexDigits((byte) c));
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }
}
