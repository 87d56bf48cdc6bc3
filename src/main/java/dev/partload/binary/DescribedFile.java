package dev.partload.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.delimited.detect.ColumnNames;
import dev.partload.format.SelfDescribing;
import dev.partload.format.avro.AvroFormat;
import dev.partload.format.orc.OrcFormat;
import dev.partload.format.parquet.ParquetFormat;
import dev.partload.format.time.TimeStyle;
import dev.partload.io.BadInputException;
import dev.partload.io.FileRange;
import dev.partload.io.InputFile;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.FileLayout;
import dev.partload.table.PartitionNames;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.BatchReader;
import java.io.EOFException;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A file with what it says of itself.
 *
 * @param stored its columns, under the names that its reader knows
 * @param folders the names and values of folders such as dt=2024-03-05 above it, but for those that
 *     it stores. A null value is the default partition's
 */
record DescribedFile(
    InputFile file,
    StorageFormat format,
    List<Column> stored,
    Map<String, @Nullable String> folders) {
  private static final Pattern PARTITION_FOLDER = Pattern.compile("/([^/=]+)=([^/]*)(?=/)");
  private static final String AVRO_IS_PROLEPTIC = "hive.avro.proleptic.gregorian.default";

  DescribedFile(InputFile file, StorageFormat format, List<Column> stored) {
    this(file, format, stored, folders(file, stored));
  }

  /** Takes the format that was given, if one was. */
  static DescribedFile of(
      InputFile file, @Nullable StorageFormat given, ZoneId zone, Configuration conf)
      throws IOException {
    StorageFormat format = given == null ? Signatures.formatOf(file, conf) : given;
    String name = Messages.printable(file.shownName());
    if (format == null || file.member() != null) {
      throw new BadInputException(
          name
              + " is not a Parquet, ORC or Avro file as the load's others are, or it is cut short or packed. Load it by itself, or unpack it.");
    }
    List<Column> stored;
    try {
      stored = lowerCase(code(format).columnsOf(file, zone, conf));
    } catch (UsageException e) {
      throw new UsageException(name + ": " + e.getMessage(), e);
    } catch (EOFException | RuntimeException e) {
      String cause = Objects.requireNonNullElse(e.getMessage(), "it ends too soon");
      throw new BadInputException(
          name
              + " cannot be read as "
              + format
              + ": "
              + Messages.printable(cause.replaceFirst("\\.$", ""))
              + ". Fetch the file again, or have it written anew.",
          e);
    }
    return new DescribedFile(file, format, stored);
  }

  /** A file that does not say otherwise has its dates as Avro's specification has them. */
  static Configuration forInput(Configuration conf) {
    Configuration own = new Configuration(conf);
    own.setIfUnset(AVRO_IS_PROLEPTIC, "true");
    return own;
  }

  /** The stored columns, then those of the folders, as strings. */
  List<Column> offered() {
    List<Column> columns = new ArrayList<>(stored);
    folders.keySet().forEach(name -> columns.add(new Column(name, ColumnType.STRING)));
    return columns;
  }

  BatchReader open(BitSet wanted, FileRange range, ZoneId zone, Configuration conf)
      throws IOException {
    FileLayout layout =
        new FileLayout(
            new TableName("default", "input"),
            stored,
            Storage.of(format),
            new TimeStyle(TimeStyle.Kind.HIVE3, zone).properties());
    return code(format).open(layout, wanted, range, conf);
  }

  private static SelfDescribing code(StorageFormat format) {
    return switch (format) {
      case PARQUET -> new ParquetFormat();
      case ORC -> new OrcFormat();
      default -> new AvroFormat();
    };
  }

  /** The readers do not tell names apart by case, and would read one column twice. */
  private static List<Column> lowerCase(List<Column> fields) {
    Map<String, Column> lower = new LinkedHashMap<>();
    for (Column field : fields) {
      String name = field.name().toLowerCase(Locale.ROOT);
      ColumnType type = field.type();
      type = new ColumnType(type.kind(), type.precision(), type.scale(), lowerCase(type.fields()));
      if (lower.put(name, new Column(name, type)) != null) {
        throw new IllegalArgumentException(
            "two fields are named " + Messages.quote(name) + " but for their case");
      }
    }
    return List.copyOf(lower.values());
  }

  private static Map<String, @Nullable String> folders(InputFile file, List<Column> stored) {
    Map<String, @Nullable String> folders = new LinkedHashMap<>();
    List<String> names = file.name().contains("=") ? FieldMatch.names(stored) : List.of();
    for (Matcher folder = PARTITION_FOLDER.matcher(file.name().replace("!/", "/"));
        folder.find(); ) {
      String name = ColumnNames.normalize(unescape(folder.group(1)));
      String value = unescape(folder.group(2));
      if (!name.isEmpty() && !names.contains(name)) {
        folders.put(
            name, value.isEmpty() || value.equals(PartitionNames.DEFAULT_PARTITION) ? null : value);
      }
    }
    return folders;
  }

  /** Hive escapes only ASCII. DuckDB and Arrow also escape each byte of the other characters. */
  private static String unescape(String text) {
    String bytes = PartitionNames.unescape(new String(text.getBytes(UTF_8), ISO_8859_1));
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }
}
