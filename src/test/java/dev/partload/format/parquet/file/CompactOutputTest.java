package dev.partload.format.parquet.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.format.parquet.ParquetFiles;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.LittleEndian;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompactOutputTest {
  @TempDir Path folder;

  /** A list's size takes a byte of its own from 15 on. */
  @ParameterizedTest
  @ValueSource(ints = {1, 11, 12, 200})
  void headersAndFootersAreAsTheGeneratedCodeWritesThem(int more) throws IOException {
    String numbers =
        IntStream.range(0, more).mapToObj(i -> ", n" + i + " bigint").collect(Collectors.joining());
    List<Object> row = new ArrayList<>(Arrays.asList("西安", null, List.of(true)));
    IntStream.range(0, more).forEach(i -> row.add(-1L << i));
    Path file = folder.resolve("f.parquet");
    ParquetFiles.write(
        file,
        ParquetFiles.layout("s string, d double, a array<boolean>" + numbers),
        ParquetFiles.ROOMY,
        List.of(row, row));
    byte[] bytes = Files.readAllBytes(file);
    int footerEnd = bytes.length - 8;
    int footerStart = footerEnd - LittleEndian.getInt(bytes, footerEnd);

    ByteBuilder again = new ByteBuilder(0);
    again.write(Footer.magic());
    InputStream in = new ByteArrayInputStream(bytes, again.size(), bytes.length);
    while (again.size() < footerStart) {
      PageHeader header = Util.readPageHeader(in);
      Util.writePageHeader(header, again);
      again.write(in.readNBytes(header.compressed_page_size));
    }
    FileMetaData footer = Util.readFileMetaData(in);
    Util.writeFileMetaData(footer, again);

    assertThat(again.toByteArray()).isEqualTo(Arrays.copyOf(bytes, footerEnd));
    assertThat(footer.num_rows).isEqualTo(2);
    assertThat(footer.row_groups.get(0).columns).hasSize(3 + more);
  }
}
