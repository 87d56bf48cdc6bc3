package dev.partload.model;

import dev.partload.commit.folder.TableFolder;
import dev.partload.io.Threads;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Runs partload in a JVM of its own, which stops dead soon after its commit has reached some point.
 */
final class DyingCommand {
  enum Moment {
    STAGING,
    LOCK,
    COMMIT_POINT
  }

  private DyingCommand() {}

  static void run(Path table, Moment moment, int delayMicros, List<String> arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                DyingCommand.class.getName(),
                table.toString(),
                moment.name(),
                Integer.toString(delayMicros)));
    command.addAll(arguments);
    Finished.run(new ProcessBuilder(command));
  }

  public static void main(String[] arguments) {
    File table = new File(arguments[0]);
    Moment moment = Moment.valueOf(arguments[1]);
    Threads.daemon(
            "killer",
            () -> {
              while (!hasCome(moment, table)) {
                LockSupport.parkNanos(200_000);
              }
              LockSupport.parkNanos(Long.parseLong(arguments[2]) * 1000);
              Runtime.getRuntime().halt(137);
            })
        .start();
    Runtime.getRuntime()
        .halt(Site.partload("", List.of(arguments).subList(3, arguments.length)).status());
  }

  private static boolean hasCome(Moment moment, File table) {
    File baton = new File(table, ".partload/baton");
    if (new File(table, "metadata").exists()) {
      // An Iceberg table has no lock, and its commit ends soon after it has written to the ledger.
      return names(new File(table, ".partload/running"))
          .anyMatch(
              token ->
                  moment == Moment.STAGING
                      || names(new File(table, ".partload/ledger"))
                          .anyMatch(name -> name.startsWith(token)));
    }
    return switch (moment) {
      case STAGING -> names(table).anyMatch(name -> name.startsWith(".hive-staging"));
      case LOCK -> names(baton).anyMatch(name -> !name.equals(TableFolder.FREE));
      case COMMIT_POINT -> names(baton).anyMatch(name -> new File(baton, name + "/txn").exists());
    };
  }

  private static Stream<String> names(File folder) {
    String[] names = folder.list();
    return names == null ? Stream.empty() : Stream.of(names);
  }
}
