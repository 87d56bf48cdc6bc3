package dev.partload.table;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** How the files of a table or partition are laid out, in the metastore's own terms. */
public record Storage(
    String inputFormat, String outputFormat, String serde, Map<String, String> serdeProperties)
    implements Serializable {
  public static final String LAZY_SIMPLE_SERDE =
      "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
  public static final String COLUMNAR_SERDE =
      "org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe";

  public static final String CSV_SERDE = "org.apache.hadoop.hive.serde2.OpenCSVSerde";
  public static final String JSON_SERDE = "org.apache.hadoop.hive.serde2.JsonSerDe";

  /** The older name, which hands its work to {@link #JSON_SERDE}. */
  private static final String HCATALOG_JSON_SERDE = "org.apache.hive.hcatalog.data.JsonSerDe";

  public static final String ICEBERG_HANDLER =
      "org.apache.iceberg.mr.hive.HiveIcebergStorageHandler";
  private static final String ICEBERG_SERDE = "org.apache.iceberg.mr.hive.HiveIcebergSerDe";

  /** An Iceberg table, whose files are Parquet. */
  public static final Storage ICEBERG = of(StorageFormat.PARQUET).withSerde(ICEBERG_SERDE);

  public Storage {
    serdeProperties = Map.copyOf(serdeProperties);
  }

  /** What Hive registers for STORED AS this format. */
  public static Storage of(StorageFormat format) {
    return new Storage(
        format.inputFormat, format.outputFormat, format.serde, Map.of("serialization.format", "1"));
  }

  /** By the name that --format takes. */
  public static Storage named(String name) {
    return name.equalsIgnoreCase("iceberg") ? ICEBERG : of(StorageFormat.parse(name, "iceberg"));
  }

  /** The name that --format takes. */
  public String name() {
    return isIceberg() ? "iceberg" : format().toString();
  }

  public boolean isIceberg() {
    return serde.equals(ICEBERG_SERDE);
  }

  public Storage withSerde(String newSerde) {
    return new Storage(inputFormat, outputFormat, newSerde, serdeProperties);
  }

  public Storage withSerdeProperties(Map<String, String> properties) {
    return new Storage(inputFormat, outputFormat, serde, properties);
  }

  /** Whether values are stored as delimited text, in whatever container. */
  public boolean isText() {
    return serde.equals(LAZY_SIMPLE_SERDE) || serde.equals(COLUMNAR_SERDE);
  }

  public boolean isCsv() {
    return serde.equals(CSV_SERDE);
  }

  public boolean isJson() {
    return serde.equals(JSON_SERDE) || serde.equals(HCATALOG_JSON_SERDE);
  }

  /** To OpenCSVSerde every column is a string, and only Iceberg has instants. */
  public List<Column> asRead(List<Column> declared) {
    return isCsv()
        ? declared.stream()
            .map(column -> new Column(column.name(), ColumnType.STRING, column.comment()))
            .toList()
        : isIceberg() ? declared : declared.stream().map(Column::onWallClock).toList();
  }

  /** The format of the files. Refuses one that partload cannot read and write. */
  public StorageFormat format() {
    for (StorageFormat format : StorageFormat.values()) {
      boolean knownSerde =
          format.serde.equals(serde)
              || (format == StorageFormat.PARQUET && isIceberg())
              || (format == StorageFormat.RCFILE && serde.equals(COLUMNAR_SERDE))
              || (format == StorageFormat.TEXTFILE && (isCsv() || isJson()));
      if (knownSerde && format.inputFormat.equals(inputFormat)) {
        return format;
      }
    }
    throw new UsageException(
        "partload does not know the SerDe "
            + Messages.printable(serde)
            + " with the input format "
            + Messages.printable(inputFormat)
            + ". Use a table stored as textfile, sequencefile, rcfile, avro, parquet or orc, with Hive's own SerDe, or a textfile with its OpenCSVSerde or JsonSerDe.");
  }
}
