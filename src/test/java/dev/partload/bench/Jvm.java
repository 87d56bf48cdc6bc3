package dev.partload.bench;

import dev.partload.testing.Finished;
import dev.partload.testing.Peer;
import dev.partload.testing.Server;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Commands for the peers' JVMs. Unlike those of the tests, they have the optimizing compiler. */
final class Jvm {
  private Jvm() {}

  /** The start is options and then a class. */
  static List<String> command(Peer peer, List<String> start, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(System.getProperty("java.home") + "/bin/java", "-cp", peer.classpath()));
    command.addAll(start);
    command.addAll(arguments);
    return command;
  }

  /** What Spark and Hive run with. */
  static List<String> engineOptions(String... more) {
    List<String> options =
        new ArrayList<>(
            List.of(
                "-Xmx4g",
                "-XX:+UseParallelGC",
                "-Duser.timezone=UTC",
                "-Djava.net.preferIPv4Stack=true"));
    options.addAll(Server.openedPackages());
    options.addAll(List.of(more));
    return options;
  }

  /** Runs a command that is not timed, and returns what it printed. */
  static String run(List<String> command) throws IOException {
    return Finished.run(new ProcessBuilder(command)).expectSuccess();
  }
}
