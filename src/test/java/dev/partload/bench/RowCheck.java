package dev.partload.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.TableMetadataParser;

/**
 * Compares a table with its input, by the count of rows and the sum of their hashes, partition
 * values included. DuckDB reads the input, Parquet and flat text. Hive reads the other tables.
 */
final class RowCheck {
  private RowCheck() {}

  static void compare(Task task, Path table) throws IOException {
    Workload work = task.work();
    String input = work.rows.readByDuckDb(work.rows.file(task.scale()).toString());
    List<String> digests =
        DuckDbEntrant.run(
                digest(work, "(" + work.query(input) + ")"), digest(work, read(task, table)))
            .lines()
            .toList();
    if (!digests.get(0).equals(digests.get(1))) {
      throw new AssertionError(
          "The rows of "
              + work.name
              + " differ. Count and checksum of the input, then of the table: "
              + digests);
    }
    if (task.isIceberg() && !digests.get(0).startsWith(committedRows(table) + "\t")) {
      throw new AssertionError("The snapshot of " + work.name + " does not have all its files.");
    }
  }

  private static String committedRows(Path table) throws IOException {
    String version = Files.readString(table.resolve("metadata/version-hint.text")).strip();
    String metadata = Files.readString(table.resolve("metadata/v" + version + ".metadata.json"));
    return TableMetadataParser.fromJson(metadata).currentSnapshot().summary().get("total-records");
  }

  private static String digest(Workload work, String source) {
    // The cast evens out what inference and the names of folders make of a type.
    String values =
        work.columns().stream()
            .map(
                column ->
                    column.name() + (column.isNested() ? "" : "::" + column.type()) + "::varchar")
            .collect(joining(", "));
    return "select count(*), sum(hash(" + values + ")) from " + source;
  }

  private static String read(Task task, Path table) throws IOException {
    Workload work = task.work();
    if (task.isIceberg()) {
      return "read_parquet('" + table + "/data/**/*.parquet', hive_partitioning = false)";
    }
    String files =
        "'" + table + "/*=*".repeat(work.keys.size()) + "/[0-9]*', hive_partitioning = true";
    if (task.format().equals("parquet")) {
      return "read_parquet(" + files + ")";
    }
    if (task.format().equals("textfile") && work.stored.stream().noneMatch(Field::isNested)) {
      String types =
          work.stored.stream().map(column -> column.name() + ": 'string'").collect(joining(", "));
      return "read_csv("
          + files
          + ", delim = chr(1), quote = '', escape = '', nullstr = '\\N', header = false, auto_detect = false, columns = {"
          + types
          + "})";
    }
    Path copy = table.resolveSibling("copy");
    HiveEntrant.copyAsParquet(task, table, copy);
    return "read_parquet('" + copy + "/[0-9]*')";
  }
}
