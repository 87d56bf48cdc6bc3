package dev.partload.testing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Real Spark 4.1 with Iceberg, in UTC, in a process that all tests share. */
public final class Spark {
  /** Spark refused a statement, or failed in it. */
  public static final class Failure extends RuntimeException {
    Failure(String message) {
      super(message);
    }
  }

  private static final String CATALOG = "org.apache.iceberg.spark.SparkCatalog";

  private static Spark shared;

  private final Server server = new Server("spark");
  private final AtomicInteger names = new AtomicInteger();

  private Spark() throws IOException {
    server.start(
        peer(),
        List.of(
            "-Xmx2g",
            "-Duser.timezone=UTC",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
            "-Dspark.sql.shuffle.partitions=2",
            "-Dspark.sql.datetime.java8API.enabled=true",
            "-Dspark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
            "SparkScripts"));
    // Tables that are named by a path go through this one, which would otherwise need Hive.
    addCatalog("default_iceberg", folderCatalog(server.folder().toString()));
  }

  public static synchronized Spark shared() throws IOException {
    if (shared == null) {
      shared = new Spark();
    }
    return shared;
  }

  public static Peer peer() throws IOException {
    return Peer.build("spark", "-Piceberg");
  }

  public List<String> run(String... statements) throws IOException {
    return run(List.of(statements));
  }

  /**
   * Runs statements up to the first that fails. Returns the rows of all, with tabs between cells.
   */
  public List<String> run(List<String> statements) throws IOException {
    return server.runScript(statements, Failure::new);
  }

  /** The name of a new view of the table at this location, as it is now. */
  public String view(Object location) throws IOException {
    String name = "view" + names.incrementAndGet();
    run("create temporary view " + name + " using iceberg options (path '" + location + "')");
    return name;
  }

  /** The name of a new catalog, as in NAME.db.t. */
  public String catalog(IcebergRest rest) throws IOException {
    return catalog(rest.clientProperties());
  }

  /** The name of a new catalog with no server: NAME.t is WAREHOUSE/t. */
  public String catalogOver(Object warehouse) throws IOException {
    return catalog(folderCatalog(warehouse.toString()));
  }

  /** The name of a new catalog with these properties. */
  public String catalog(Map<String, String> properties) throws IOException {
    String name = "catalog" + names.incrementAndGet();
    addCatalog(name, properties);
    return name;
  }

  private static Map<String, String> folderCatalog(String warehouse) {
    return Map.of("type", "hadoop", "warehouse", warehouse);
  }

  private void addCatalog(String name, Map<String, String> properties) throws IOException {
    String set = "set `spark.sql.catalog." + name;
    List<String> statements = new ArrayList<>();
    statements.add(set + "`=" + CATALOG);
    statements.add(set + ".cache-enabled`=false");
    properties.forEach((key, value) -> statements.add(set + "." + key + "`=" + value));
    run(statements);
  }
}
