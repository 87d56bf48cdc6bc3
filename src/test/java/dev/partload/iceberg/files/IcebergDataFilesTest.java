package dev.partload.iceberg.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.format.BatchWriter;
import dev.partload.format.FileMetrics;
import dev.partload.format.PartWriter;
import dev.partload.format.TableFiles;
import dev.partload.format.WriterFactory;
import dev.partload.format.WriterResources;
import dev.partload.format.parquet.ParquetFiles;
import dev.partload.io.Locations;
import dev.partload.io.UsageException;
import dev.partload.plan.Sink;
import dev.partload.table.TableName;
import dev.partload.target.WrittenFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our files and their metrics, as Iceberg's own readers and writers judge them. */
class IcebergDataFilesTest {
  private static final TableName NAME = TableName.parse("t");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "0, 3000, truncate(16), zstd",
    "1, 3000, full, snappy",
    "2, 2000, truncate(2), gzip",
    "3, 900, truncate(16), uncompressed",
    "4, 1, truncate(1), lz4",
    "5, 3, full, zstd",
    "7, 2, full, zstd",
    "11, 4, full, zstd",
    "6, 50, counts, zstd",
    "8, 50, none, zstd"
  })
  void rowsAndMetricsAreThoseOfIcebergsOwnWriter(long seed, int count, String mode, String codec)
      throws IOException {
    Table table =
        table(
            Map.of(
                "write.metadata.metrics.default",
                mode,
                "write.metadata.metrics.column.S.Inner",
                "counts",
                "write.parquet.compression-codec",
                codec,
                "write.parquet.row-group-size-bytes",
                "65536"));
    List<Record> records = RandomRecords.of(table.schema(), count, seed);

    DataFile file = write(table, records);

    assertThat(comparable(read(table, file))).isEqualTo(comparable(records));
    Metrics theirs = metricsOfIcebergsWriter(table, records);
    assertThat(file.recordCount()).isEqualTo(count);
    assertThat(file.valueCounts()).isEqualTo(theirs.valueCounts());
    assertThat(file.nullValueCounts()).isEqualTo(theirs.nullValueCounts());
    assertThat(file.nanValueCounts()).isEqualTo(theirs.nanValueCounts());
    assertThat(shown(table, file.lowerBounds()))
        .isEqualTo(withoutUuids(shown(table, theirs.lowerBounds())));
    assertThat(shown(table, file.upperBounds()))
        .isEqualTo(withoutUuids(shown(table, theirs.upperBounds())));

    Metrics ofFooter =
        ParquetUtil.fileMetrics(
            table.io().newInputFile(file.location()), MetricsConfig.forTable(table));
    assertThat(file.columnSizes()).isEqualTo(ofFooter.columnSizes());
    assertThat(file.valueCounts()).isEqualTo(ofFooter.valueCounts());
    assertThat(file.nullValueCounts()).isEqualTo(ofFooter.nullValueCounts());
    assertThat(withoutFloats(table, file.lowerBounds()))
        .isEqualTo(withoutFloats(table, ofFooter.lowerBounds()));
    assertThat(withoutFloats(table, file.upperBounds()))
        .isEqualTo(withoutFloats(table, ofFooter.upperBounds()));
    try (ParquetFileReader reader =
        ParquetFiles.openWithParquetJava(folder.resolve("ours.parquet"))) {
      assertThat(file.splitOffsets()).isEqualTo(ParquetUtil.getSplitOffsets(reader.getFooter()));
    }
  }

  @Test
  void theSchemaIsTheOneThatIcebergWritesButForItsEscapedNames() throws IOException {
    Table table = table(Map.of());

    write(table, RandomRecords.of(table.schema(), 1, 0));

    try (ParquetFileReader reader =
        ParquetFiles.openWithParquetJava(folder.resolve("ours.parquet"))) {
      assertThat(
              reader
                  .getFileMetaData()
                  .getSchema()
                  .toString()
                  .replace(" columnorder(TYPE_DEFINED_ORDER)", ""))
          .isEqualTo(
              ParquetSchemaUtil.convert(table.schema(), "table").toString().replace("_x20", " "));
    }
  }

  @Test
  void noValueIsHiddenFromAFilterByTheMetrics() throws IOException {
    Table table = table(Map.of());
    List<Record> records = RandomRecords.of(table.schema(), 40, 1);

    DataFile file = write(table, records);

    for (Record record : records) {
      StructLike row = new InternalRecordWrapper(table.schema().asStruct()).wrap(record);
      for (int i = 0; table.schema().columns().get(i).type().isPrimitiveType(); i++) {
        Expression filter =
            Expressions.equal(table.schema().columns().get(i).name(), row.get(i, Object.class));
        assertThat(new InclusiveMetricsEvaluator(table.schema(), filter).eval(file))
            .as("%s", filter)
            .isTrue();
      }
    }
  }

  @Test
  void aColumnHasNoBoundsIfOneOfItsChunksHasNone() throws IOException {
    Table table = table(Map.of());
    List<Record> records = RandomRecords.of(table.schema(), 30, 1);
    records.forEach(record -> record.setField("Full Name", "a" + record.getField("Full Name")));
    records.get(15).setField("Full Name", "A".repeat(3000));

    DataFile file = write(table, records);

    assertThat(shown(table, file.lowerBounds())).containsKey("bin").doesNotContainKey("Full Name");
    assertThat(shown(table, file.upperBounds())).doesNotContainKey("Full Name");
  }

  @ParameterizedTest
  @CsvSource({"zstd, -5, 12", "gzip, 0, 9"})
  void aHigherLevelMakesASmallerFile(String codec, String low, String high) throws IOException {
    Table table =
        table(
            Map.of(
                "write.parquet.compression-codec", codec, "write.parquet.compression-level", low));
    List<Record> records = RandomRecords.of(table.schema(), 600, 1);
    long atLow = write(table, records).fileSizeInBytes();

    table.updateProperties().set("write.parquet.compression-level", high).commit();
    DataFile file = write(table, records);

    assertThat(file.fileSizeInBytes()).isLessThan(atLow * 95 / 100);
    assertThat(comparable(read(table, file))).isEqualTo(comparable(records));
  }

  @ParameterizedTest
  @CsvSource({
    "write.parquet.compression-codec, brotli, The codecs are",
    "write.parquet.compression-level, 23, to 22",
    "write.parquet.row-group-size-bytes, 128m, a whole number",
    "write.target-file-size-bytes, 0, from 1 on"
  })
  void aPropertyThatCannotBeMetIsRefusedByName(String name, String value, String advice) {
    Table table = table(Map.of(name, value));

    assertThatThrownBy(() -> IcebergSinks.of(NAME, table, "token", Map.of()))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll(name, value, advice);
  }

  /** A fixed value is an array, which equals no other. */
  private static List<String> comparable(List<Record> records) {
    return RandomRecords.asRows(records).stream()
        .map(row -> Arrays.deepToString(row.toArray()))
        .toList();
  }

  private Table table(Map<String, String> properties) {
    return new HadoopTables(TableFiles.CONF)
        .create(
            RandomRecords.ALL_TYPES,
            PartitionSpec.unpartitioned(),
            properties,
            folder.resolve("t").toString());
  }

  /** The middle third of the rows comes as a part, as if a mapper had encoded it. */
  private DataFile write(Table table, List<Record> records) throws IOException {
    Sink sink = IcebergSinks.of(NAME, table, "token", Map.of());
    TableFiles files = new TableFiles(sink.layout());
    List<List<?>> rows = RandomRecords.asRows(records);
    int third = rows.size() / 3;
    Path path = folder.resolve("ours.parquet");

    FileMetrics metrics;
    try (WriterFactory reducer = files.writers(new WriterResources(64 << 20, 2));
        WriterFactory mapper = files.writers(TableFiles.ONE_THREAD);
        OutputStream out = Files.newOutputStream(path)) {
      BatchWriter writer = reducer.create(new FSDataOutputStream(out, null));
      if (third > 0) {
        writer.write(files.batch(rows.subList(0, third)));
        PartWriter parts = mapper.parts().orElseThrow();
        parts.write(files.batch(rows.subList(third, 2 * third)));
        ByteArrayOutputStream part = new ByteArrayOutputStream();
        part.writeTo(writer.append(parts.finish(part)));
      }
      writer.write(files.batch(rows.subList(2 * third, rows.size())));
      metrics = writer.finish();
    }
    return new IcebergDataFiles(table, sink)
        .of(
            new WrittenFile(
                Locations.of(path),
                sink.partitioning().keyOf(""),
                0,
                "",
                rows.size(),
                Files.size(path),
                false,
                metrics));
  }

  private static List<Record> read(Table table, DataFile file) throws IOException {
    try (CloseableIterable<Record> records =
        Parquet.read(table.io().newInputFile(file.location()))
            .project(table.schema())
            .createReaderFunc(stored -> GenericParquetReaders.buildReader(table.schema(), stored))
            .build()) {
      List<Record> all = new ArrayList<>();
      records.forEach(all::add);
      return all;
    }
  }

  private Metrics metricsOfIcebergsWriter(Table table, List<Record> records) throws IOException {
    FileAppender<Record> appender =
        Parquet.write(
                org.apache.iceberg.Files.localOutput(folder.resolve("theirs.parquet").toFile()))
            .schema(table.schema())
            .set("write.parquet.compression-codec", "uncompressed")
            .metricsConfig(MetricsConfig.forTable(table))
            .createWriterFunc(GenericParquetWriter::create)
            .build();
    try (appender) {
      appender.addAll(records);
    }
    return appender.metrics();
  }

  private static Map<String, String> shown(Table table, Map<Integer, ByteBuffer> bounds) {
    Map<String, String> shown = new TreeMap<>();
    bounds.forEach(
        (id, bound) ->
            shown.put(
                table.schema().findColumnName(id),
                HexFormat.of().formatHex(ByteBuffers.toByteArray(bound))));
    return shown;
  }

  /** Iceberg's own bounds for those hide rows from its readers. */
  private static Map<String, String> withoutUuids(Map<String, String> bounds) {
    bounds.keySet().removeAll(Set.of("u", "S.deep.u"));
    return bounds;
  }

  /** A footer has no bounds beside a NaN, and widens those at zero. */
  private static Map<String, String> withoutFloats(Table table, Map<Integer, ByteBuffer> bounds) {
    Map<String, String> shown = shown(table, bounds);
    shown.keySet().removeAll(Set.of("f", "d", "S.deep.d"));
    return shown;
  }
}
