package dev.partload.bench;

import static java.util.stream.Collectors.joining;

import dev.partload.testing.Peer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * DuckDB's COPY with PARTITION_BY, through its JDBC driver. Beside Iceberg it writes plain Parquet.
 */
record DuckDbEntrant(Task task) implements Entrant {
  static String run(String... statements) throws IOException {
    return Jvm.run(sql(statements));
  }

  static void writeLineitem(double scale, Path file) throws IOException {
    Jvm.run(
        Jvm.command(
            Peer.build("duckdb"),
            List.of("Lineitem"),
            List.of(Double.toString(scale), file.toString())));
  }

  @Override
  public String name() {
    return "DuckDB";
  }

  @Override
  public List<String> command(Path folder) throws IOException {
    Workload work = task.work();
    String query = work.query(source());
    String keys = Field.names(work.keys);
    if (work.buckets != null) {
      // It has no buckets. These are as many folders, with rows in the same order.
      String bucket = "hash(" + work.buckets.column() + ") % " + work.buckets.count();
      query =
          "select *, "
              + bucket
              + " as bucket from ("
              + query
              + ") order by "
              + work.buckets.order();
      keys += ", bucket";
    }
    return sql(
        "copy ("
            + query
            + ") to '"
            + folder.resolve(TABLE)
            + "' ("
            + formatOptions()
            + ", partition_by ("
            + keys
            + "))");
  }

  private String source() throws IOException {
    return switch (task.work().packing) {
      case HEADED -> "read_csv('" + task.input() + "')";
      case JSON ->
          "read_ndjson('"
              + task.input()
              + "', columns = {"
              + task.work().rows.columns().stream()
                  .map(column -> column.name() + ": '" + column.type() + "'")
                  .collect(joining(", "))
              + "})";
      case UNTYPED_JSON -> "read_ndjson('" + task.input() + "')";
      case PARQUET -> "read_parquet('" + task.input() + "')";
      case SMALL_FILES, GZIP_FILES -> task.work().rows.readByDuckDb(task.input() + "/*");
      default -> task.work().rows.readByDuckDb(task.input().toString());
    };
  }

  private String formatOptions() {
    return switch (task.format()) {
      case "parquet", Task.ICEBERG -> "format parquet, compression snappy";
      case "textfile" -> "format csv, header false, delimiter '|'";
      default ->
          throw new IllegalArgumentException(
              "DuckDB cannot write " + task.format() + ". Race it against spark, hive or none.");
    };
  }

  private static List<String> sql(String... statements) throws IOException {
    return Jvm.command(Peer.build("duckdb"), List.of("DuckSql"), List.of(statements));
  }
}
