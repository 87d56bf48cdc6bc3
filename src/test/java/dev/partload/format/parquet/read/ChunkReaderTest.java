package dev.partload.format.parquet.read;

import static dev.partload.format.parquet.ParquetFiles.duckDb;
import static dev.partload.format.parquet.ParquetFiles.layout;
import static dev.partload.format.parquet.ParquetFiles.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.format.parquet.file.RleBitPacking;
import dev.partload.io.BadInputException;
import dev.partload.table.value.ByteBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A column's pages share their buffers, and no value of one may show in another. */
class ChunkReaderTest {
  private Path file;

  /** Of a repeated string that is present in each entry. */
  private record Page(List<Integer> repetitions, List<String> values) {}

  @BeforeEach
  void nameTheFile(@TempDir Path folder) {
    file = folder.resolve("f.parquet");
  }

  @Test
  void aRowMayGoOnOverSeveralPages() throws IOException {
    write(
        3,
        new Page(List.of(0, 0, 1), List.of("aa", "bb", "cc")),
        new Page(List.of(1), List.of("dd")),
        new Page(List.of(1, 0), List.of("ee", "ff")),
        new Page(List.of(1), List.of("gg")));

    assertThat(read(file, layout("s array<string>")))
        .containsExactly(
            List.of(List.of("aa")),
            List.of(List.of("bb", "cc", "dd", "ee")),
            List.of(List.of("ff", "gg")));
  }

  @Test
  void aPageThatLacksValuesIsDamage() throws IOException {
    write(4, new Page(List.of(0, 0), List.of("aa", "bb")), new Page(List.of(0, 0), List.of("cc")));

    assertThatThrownBy(() -> read(file, layout("s array<string>")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("f.parquet", "fewer values");
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v2"})
  void readsDuckDbsEncodingsOverManyRowGroups(String version) throws IOException {
    duckDb(
        "copy (select if(i % 2 = 0, 9223372036854775807 - i * i, i * i * i) a,"
            + " if(i % 2 = 0, 2147483647 - i, i - 2147483648)::int b, nullif(i % 3, 0) * i / 2 c,"
            + " if(i % 5 > 0, repeat('x', i % 7) || i, null) d, 'k' || (i % (9 - i // 1000)) e"
            + " from range(7000) t(i)) to FILE (compression zstd, row_group_size 2048, parquet_version "
            + version
            + ")",
        file);

    assertThat(read(file, layout("a bigint, b int, c double, d string, e string")))
        .isEqualTo(
            LongStream.range(0, 7000)
                .mapToObj(
                    i ->
                        asList(
                            i % 2 == 0 ? Long.MAX_VALUE - i * i : i * i * i,
                            i % 2 == 0 ? Integer.MAX_VALUE - i : i + Integer.MIN_VALUE,
                            i % 3 == 0 ? null : (Object) ((double) (i % 3 * i) / 2),
                            i % 5 == 0 ? null : "x".repeat((int) (i % 7)) + i,
                            "k" + i % (9 - i / 1000)))
                .toList());
  }

  private void write(int rows, Page... pages) throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message m { repeated binary s; }");
    ColumnDescriptor column = schema.getColumns().get(0);
    try (ParquetFileWriter out =
        new ParquetFileWriter(
            new LocalOutputFile(file),
            schema,
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            null,
            ParquetProperties.builder().build())) {
      out.start();
      out.startBlock(rows);
      out.startColumn(
          column,
          asList(pages).stream().mapToInt(page -> page.repetitions.size()).sum(),
          CompressionCodecName.UNCOMPRESSED);
      for (Page page : pages) {
        int entries = page.repetitions.size();
        BytesInput bytes =
            BytesInput.concat(levels(page.repetitions), levels(Collections.nCopies(entries, 1)));
        for (String value : page.values) {
          bytes = BytesInput.concat(bytes, sized(value.getBytes(UTF_8)));
        }
        out.writeDataPage(
            entries,
            (int) bytes.size(),
            bytes,
            Statistics.createStats(column.getPrimitiveType()),
            Collections.frequency(page.repetitions, 0),
            Encoding.RLE,
            Encoding.RLE,
            Encoding.PLAIN);
      }
      out.endColumn();
      out.endBlock();
      out.end(Map.of());
    }
  }

  private static BytesInput levels(List<Integer> levels) {
    ByteBuilder runs = new ByteBuilder(0);
    levels.forEach(level -> RleBitPacking.writeRun(level, 1, 1, runs));
    return sized(runs.toByteArray());
  }

  private static BytesInput sized(byte[] bytes) {
    return BytesInput.concat(BytesInput.fromInt(bytes.length), BytesInput.from(bytes));
  }
}
