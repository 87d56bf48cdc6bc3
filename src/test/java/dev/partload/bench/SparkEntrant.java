package dev.partload.bench;

import dev.partload.testing.Peer;
import dev.partload.testing.Spark;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Spark SQL on all local cores, with a shuffle so that a partition gets one file. */
record SparkEntrant(Task task) implements Entrant {
  @Override
  public String name() {
    return "Spark";
  }

  @Override
  public List<String> command(Path folder) throws IOException {
    Workload work = task.work();
    String options =
        "path '" + task.input() + "', sep '" + work.rows.delimiter() + "', escape '\"'";
    String view =
        work.packing == Packing.HEADED
            ? "using csv options (header true, inferSchema true, " + options + ")"
            : "("
                + Field.declarations(work.rows.columns())
                + ") using csv options ("
                + options
                + ")";
    String raw = "create temporary view raw " + view;
    return task.isIceberg() ? intoIceberg(folder, raw) : intoFolders(folder, raw);
  }

  private List<String> intoFolders(Path folder, String raw) throws IOException {
    Workload work = task.work();
    String keys = Field.names(work.keys);
    String table =
        " using "
            + task.format().replace("textfile", "csv")
            + " partitioned by ("
            + keys
            + ")"
            + work.clustering()
            + " location '"
            + folder.resolve(TABLE)
            + "'";
    return spark(
        Peer.build("spark"),
        raw,
        "create table "
            + TABLE
            + table
            + " as select * from ("
            + work.query("raw")
            + ") distribute by "
            + keys);
  }

  /** With partload's codec. Iceberg asks for the shuffle itself. */
  private List<String> intoIceberg(Path folder, String raw) throws IOException {
    return spark(
        Spark.peer(),
        "set spark.sql.catalog.bench=org.apache.iceberg.spark.SparkCatalog",
        "set spark.sql.catalog.bench.type=hadoop",
        "set spark.sql.catalog.bench.warehouse=" + folder,
        raw,
        "create table bench."
            + TABLE
            + " using iceberg partitioned by ("
            + Field.names(task.work().keys)
            + ") tblproperties ('write.parquet.compression-codec' = 'snappy') as "
            + task.work().query("raw"));
  }

  private static List<String> spark(Peer peer, String... statements) {
    return Jvm.command(
        peer,
        Jvm.engineOptions(
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
            "SparkSql"),
        List.of(statements));
  }
}
