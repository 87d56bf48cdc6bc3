package dev.partload.table;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The formats of STORED AS, with the classes that Hive registers for each. */
public enum StorageFormat {
  TEXTFILE(
      "org.apache.hadoop.mapred.TextInputFormat",
      "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
      Storage.LAZY_SIMPLE_SERDE),
  SEQUENCEFILE(
      "org.apache.hadoop.mapred.SequenceFileInputFormat",
      "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat",
      Storage.LAZY_SIMPLE_SERDE),
  RCFILE(
      "org.apache.hadoop.hive.ql.io.RCFileInputFormat",
      "org.apache.hadoop.hive.ql.io.RCFileOutputFormat",
      "org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe"),
  AVRO(
      "org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat",
      "org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat",
      "org.apache.hadoop.hive.serde2.avro.AvroSerDe"),
  PARQUET(
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat",
      "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe"),
  ORC(
      "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
      "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat",
      "org.apache.hadoop.hive.ql.io.orc.OrcSerde");

  final String inputFormat;
  final String outputFormat;
  final String serde;

  StorageFormat(String inputFormat, String outputFormat, String serde) {
    this.inputFormat = inputFormat;
    this.outputFormat = outputFormat;
    this.serde = serde;
  }

  /** A refusal also lists the other names that the caller takes. */
  public static StorageFormat parse(String name, String... others) {
    for (StorageFormat format : values()) {
      if (format.name().equalsIgnoreCase(name) || (format.name() + "file").equalsIgnoreCase(name)) {
        return format;
      }
    }
    List<String> names =
        Stream.concat(Arrays.stream(values()).map(StorageFormat::toString), Arrays.stream(others))
            .toList();
    throw new UsageException(
        Messages.quote(name)
            + " is not a format."
            + Messages.didYouMean(name, names)
            + " The formats are "
            + String.join(", ", names)
            + ".");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
