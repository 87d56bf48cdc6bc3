package dev.partload.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Debian's MariaDB on loopback, with one database whose character set is latin1. */
public final class MariaDb implements AutoCloseable {
  private static final String SERVER = "/usr/sbin/mariadbd";

  /** The shell stops the server when its input ends. */
  private static final String SCRIPT =
      """
      mkdir data data/metastore
      "$0" --no-defaults --user="$(id -un)" --datadir="$PWD/data" --socket="$PWD/socket" \\
        --bind-address=127.0.0.1 --port="$1" --skip-grant-tables --character-set-server=latin1 \\
        --innodb-flush-log-at-trx-commit=0 --innodb-log-file-size=8m --debug-no-sync >&2 &
      until mariadb --no-defaults --socket=socket -e '' 2> /dev/null; do
        kill -0 $! || exit
        sleep 0.1
      done
      echo ready
      cat > /dev/null
      kill -9 $!
      """;

  private final Server server = new Server("mariadb");
  private final int port = Server.freePort();

  public MariaDb() throws IOException {
    server.start(List.of("/bin/sh", "-c", SCRIPT, SERVER, Integer.toString(port)));
  }

  public static boolean isInstalled() {
    return Files.isExecutable(Path.of(SERVER));
  }

  /** What puts a 4.1 metastore on this database. */
  public Map<String, String> metastoreSettings() {
    return Map.of(
        "javax.jdo.option.ConnectionURL", "jdbc:mariadb://127.0.0.1:" + port + "/metastore",
        "javax.jdo.option.ConnectionDriverName", "org.mariadb.jdbc.Driver",
        "hive.hmshandler.retry.interval", "1ms");
  }

  public String run(String sql) throws IOException {
    String socket = "--socket=" + server.folder().resolve("socket");
    return Finished.run(
            new ProcessBuilder(
                "mariadb",
                "--no-defaults",
                socket,
                "--default-character-set=utf8mb4",
                "-N",
                "-e",
                sql,
                "metastore"))
        .expectSuccess();
  }

  @Override
  public void close() {
    server.close();
  }
}
