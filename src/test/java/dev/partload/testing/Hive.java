package dev.partload.testing;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Real Hive 4.1, in a process that all tests share, over {@link Metastore#shared()}. Tables may lie
 * on the local file system or, by their full URI, on {@link Cluster#shared()}.
 */
public final class Hive {
  /** Hive refused a statement, or failed in it. */
  public static final class Failure extends RuntimeException {
    Failure(String message) {
      super(message);
    }
  }

  private static final Map<String, Server> BY_ZONE = new HashMap<>();

  private final Server server;
  private final List<String> prelude;

  private Hive(Server server, List<String> prelude) {
    this.server = server;
    this.prelude = prelude;
  }

  /** Hive in UTC. */
  public static Hive shared() throws IOException {
    return inZone("UTC");
  }

  /** Hive with the same tables, in a JVM with this default zone. Each zone costs a start. */
  public static synchronized Hive inZone(String zone) throws IOException {
    if (!BY_ZONE.containsKey(zone)) {
      BY_ZONE.put(zone, start(zone));
    }
    return new Hive(BY_ZONE.get(zone), List.of());
  }

  /** The same Hive, with these SET or USE statements at the start of every call. */
  public Hive with(String... statements) {
    return new Hive(server, Stream.concat(prelude.stream(), Stream.of(statements)).toList());
  }

  public List<String> run(String... statements) throws IOException {
    return run(List.of(statements));
  }

  /**
   * Runs statements, which have no semicolon, up to the first that fails. SET and USE last until
   * the call ends. Returns the rows of all of them, as Hive's command line prints them.
   */
  public List<String> run(List<String> statements) throws IOException {
    return server.runScript(
        Stream.concat(prelude.stream(), statements.stream()).toList(), Failure::new);
  }

  private static Server start(String zone) throws IOException {
    Metastore metastore = Metastore.shared();
    Server server = new Server("hive");
    Server.writeSite(
        server.conf().resolve("hive-site.xml"),
        Map.of(
            "hive.metastore.uris", metastore.uri(),
            "hive.metastore.warehouse.dir", "file:" + metastore.warehouse(),
            "hadoop.tmp.dir", server.folder() + "/tmp"));
    server.start(Peer.build("hive"), List.of("-Xmx2g", "-Duser.timezone=" + zone, "HiveSession"));
    return server;
  }
}
