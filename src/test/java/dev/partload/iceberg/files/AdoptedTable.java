package dev.partload.iceberg.files;

import dev.partload.format.TableFiles;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;

/** The table t of a site, made by Iceberg's own library and read back with its own reader. */
record AdoptedTable(Site site, Table table) {
  static AdoptedTable create(Path root, Schema schema, UnaryOperator<PartitionSpec.Builder> spec) {
    String location = root.resolve("theirs").toString();
    new HadoopTables(TableFiles.CONF)
        .create(schema, spec.apply(PartitionSpec.builderFor(schema)).build(), location);
    return at(root, location);
  }

  /** A site whose table t is the one at this location. */
  static AdoptedTable at(Path root, String location) {
    Site site = new Site(root);
    site.run("sql", "-e", "create external table t stored by iceberg location '" + location + "'")
        .expectSuccess();
    return new AdoptedTable(site, new HadoopTables(TableFiles.CONF).load(location));
  }

  static AdoptedTable create(Path root, NestedField... fields) {
    return create(root, RandomRecords.schema(fields), spec -> spec);
  }

  /** Each call loads a file of its own. */
  Finished load(String text, Object... options) throws IOException {
    Path file =
        Files.writeString(
            Files.createTempFile(site.root(), "in", text.startsWith("{") ? ".jsonl" : ".csv"),
            text);
    return site.load("--rejects", site.root().resolve("rejects"), List.of(options), file);
  }

  String sql(String script) {
    return site.run("sql", "-e", script).expectSuccess();
  }

  /** With "|" between the values, in the order of the files. */
  List<String> rows() throws IOException {
    table.refresh();
    List<String> rows = new ArrayList<>();
    try (CloseableIterable<Record> records = IcebergGenerics.read(table).build()) {
      for (Record record : records) {
        rows.add(
            IntStream.range(0, record.size())
                .mapToObj(record::get)
                .map(
                    value ->
                        value instanceof byte[] bytes
                            ? HexFormat.of().formatHex(bytes)
                            : String.valueOf(value))
                .collect(Collectors.joining("|")));
      }
    }
    return rows;
  }

  List<DataFile> files() throws IOException {
    table.refresh();
    List<DataFile> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks = table.newScan().includeColumnStats().planFiles()) {
      tasks.forEach(task -> files.add(task.file()));
    }
    return files;
  }
}
