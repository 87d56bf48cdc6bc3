package dev.partload.iceberg.files;

import dev.partload.format.parquet.ParquetFormat;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.plan.LoadLimits;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.LocationUtil;
import org.jspecify.annotations.Nullable;

/** Reads a table's {@code write.*} properties. */
final class WriteProperties {
  private final Table table;
  private final Map<String, String> given;

  WriteProperties(Table table) {
    this.table = table;
    given = table.properties();
  }

  /** With no slash at the end. */
  String dataLocation() {
    String chosen = given.get(TableProperties.WRITE_DATA_LOCATION);
    return chosen != null
        ? LocationUtil.stripTrailingSlash(chosen)
        : LocationUtil.stripTrailingSlash(table.location()) + "/data";
  }

  /** The same wishes, as the properties of a layout. Refuses those that cannot be met. */
  Map<String, String> ofLayout() {
    if (given.containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      throw refusal(
          TableProperties.ENCRYPTION_TABLE_KEY,
          "partload cannot encrypt files. Use another engine for this table.");
    }
    String codec =
        given
            .getOrDefault(
                TableProperties.PARQUET_COMPRESSION, TableProperties.PARQUET_COMPRESSION_DEFAULT)
            .strip()
            .toLowerCase(Locale.ROOT);

    Map<String, String> layout = new HashMap<>();
    try {
      layout.putAll(new ParquetFormat().compressionProperties(codec));
    } catch (UsageException e) {
      throw refusal(TableProperties.PARQUET_COMPRESSION, e.getMessage());
    }
    if (codec.equals("zstd") || codec.equals("gzip")) {
      boolean isZstd = codec.equals("zstd");
      copyNumber(
          TableProperties.PARQUET_COMPRESSION_LEVEL,
          isZstd ? -131_072 : 0,
          isZstd ? 22 : 9,
          layout,
          ParquetFormat.LEVEL);
    }
    layout.put(
        ParquetFormat.BLOCK_SIZE,
        Integer.toString(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES_DEFAULT));
    copyNumber(
        TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES,
        1,
        Long.MAX_VALUE,
        layout,
        ParquetFormat.BLOCK_SIZE);
    copyNumber(
        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
        1,
        Long.MAX_VALUE,
        layout,
        LoadLimits.TABLES_FILE_SIZE);
    return layout;
  }

  private void copyNumber(
      String name, long least, long most, Map<String, String> layout, String key) {
    String text = given.get(name);
    if (text == null) {
      return;
    }
    try {
      long number = Long.parseLong(text.strip());
      if (least <= number && number <= most) {
        layout.put(key, Long.toString(number));
        return;
      }
    } catch (NumberFormatException e) {
      // It is refused like a number out of range.
    }
    throw refusal(
        name,
        "Set it to a whole number from "
            + least
            + (most == Long.MAX_VALUE ? " on." : " to " + most + "."));
  }

  private UsageException refusal(String name, @Nullable String advice) {
    return new UsageException(
        "The table's property "
            + name
            + " is "
            + Messages.quote(String.valueOf(given.get(name)))
            + ". "
            + advice);
  }
}
