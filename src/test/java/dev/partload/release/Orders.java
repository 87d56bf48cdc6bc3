package dev.partload.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Made-up orders, numbered from 1. Every tenth has a line break in quotes, for splits to cut. */
record Orders(int rows, int cities) {
  static final String COLUMNS = "id bigint, amount decimal(12,2), note string, city string";

  /** What Hive must answer with {@link #expectedDigest}. */
  static String digestOf(String table) {
    return "SELECT count(*), count(DISTINCT id), sum(amount), count(DISTINCT city),"
        + " sum(if(note = concat('order', if(id % 10 = 0, '\\n', ' '), id), 1, 0)) FROM "
        + table;
  }

  List<String> expectedDigest() {
    long amounts = rows * (rows + 1L) / 2;
    return List.of(rows + "\t" + rows + "\t" + amounts + ".00\t" + cities + "\t" + rows);
  }

  void writeTo(FileSystem fs, Path file, String... moreLines) throws IOException {
    // Small blocks, since Hadoop's splits follow them.
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(fs.create(file, true, 4096, (short) 1, 1 << 20), UTF_8))) {
      out.write("id,amount,note,city\n");
      for (int id = 1; id <= rows; id++) {
        out.write(
            id
                + ","
                + id
                + ".00,\"order"
                + (id % 10 == 0 ? "\n" : " ")
                + id
                + "\",城"
                + id % cities
                + "\n");
      }
      for (String line : moreLines) {
        out.write(line + "\n");
      }
    }
  }
}
