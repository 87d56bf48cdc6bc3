package dev.partload.format.parquet;

import static dev.partload.format.parquet.ParquetFiles.CONF;
import static dev.partload.format.parquet.ParquetFiles.layout;
import static dev.partload.format.parquet.ParquetFiles.openWithParquetJava;
import static dev.partload.format.parquet.ParquetFiles.read;
import static dev.partload.format.parquet.ParquetFiles.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.format.WriterResources;
import dev.partload.table.FileLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random rows go from partload through parquet-java, which writes them anew, and back. */
class ParquetRoundTripTest {
  private static final FileLayout EVERY_TYPE =
      layout(
          "b boolean, ti tinyint, si smallint, i int, l bigint, f float, d double, s string, d1 decimal(2,1),"
              + " d15 decimal(15,2), d19 decimal(19,0), d38 decimal(38,10), dt date, ts timestamp,"
              + " aa array<array<string>>, st struct<x:int,y:struct<z:array<decimal(20,2)>>>,"
              + " ms map<string,struct<t:timestamp,l:array<boolean>>>");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "1, 10000, 64000000, 1, PARQUET_1_0",
    "2, 3000, 400000, 3, PARQUET_2_0",
    "3, 3000, 2000000, 2, PARQUET_2_0",
    "4, 1500, 1000, 1, PARQUET_1_0",
    "5, 1, 64000000, 2, PARQUET_2_0"
  })
  void rowsAndStatisticsAgree(long seed, int count, long memory, int threads, WriterVersion version)
      throws IOException {
    List<List<Object>> rows = RandomRows.of(EVERY_TYPE.columns(), count, seed);
    Path ours = folder.resolve("ours");
    Path theirs = folder.resolve("theirs");
    write(ours, EVERY_TYPE, new WriterResources(memory, threads), rows);
    ParquetJava.write(
        theirs,
        ParquetJava.records(ours),
        options ->
            options
                .withWriterVersion(version)
                .withPageSize(2000)
                .withDictionaryPageSize(2000)
                .withByteStreamSplitEncoding(seed % 2 == 0)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withExtraMetaData(
                    Map.of("writer.time.zone", "UTC", "writer.date.proleptic", "true")));

    assertThat(read(ours, EVERY_TYPE)).isEqualTo(rows);
    assertThat(read(theirs, EVERY_TYPE)).isEqualTo(rows);
    assertThat(statistics(ours)).isEqualTo(statistics(theirs));
  }

  @Test
  void rangesThatCoverAFileGiveEachRowOnce() throws IOException {
    FileLayout layout = layout("l bigint, s string", Map.of("parquet.block.size", "1"));
    List<List<Object>> rows = RandomRows.of(layout.columns(), 5000, 6);
    Path file = folder.resolve("f");
    write(file, layout, new WriterResources(100_000, 1), rows);

    List<List<Object>> found = new ArrayList<>();
    for (long start = 0; start < Files.size(file); start += 4000) {
      List<List<Object>> part = read(file, layout, start, start + 4000, CONF);
      assertThat(part).hasSizeLessThan(rows.size());
      found.addAll(part);
    }
    assertThat(found).isEqualTo(rows);
  }

  private static List<String> statistics(Path file) throws IOException {
    List<String> columns = new ArrayList<>();
    try (ParquetFileReader reader = openWithParquetJava(file)) {
      for (ColumnChunkMetaData chunk : reader.getRowGroups().get(0).getColumns()) {
        Statistics<?> whole = Statistics.createStats(chunk.getPrimitiveType());
        for (BlockMetaData group : reader.getRowGroups()) {
          whole.mergeStatistics(group.getColumns().get(columns.size()).getStatistics());
        }
        boolean hasOrder =
            chunk.getPrimitiveType().getPrimitiveTypeName() != PrimitiveTypeName.INT96;
        columns.add(chunk.getPath() + " " + (hasOrder ? whole : whole.getNumNulls()));
      }
    }
    return columns;
  }
}
