package dev.partload.bench;

import dev.partload.testing.Cluster;
import dev.partload.testing.Peer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A way to start partload. */
record Launcher(List<String> start) {
  static Launcher script(Path script) {
    return new Launcher(List.of(script.toAbsolutePath().toString()));
  }

  /** With only Hadoop on the classpath and no site's settings, so under the local runner. */
  static Launcher hadoopJar(Path jar) throws IOException {
    if (Files.notExists(jar)) {
      throw new IllegalArgumentException("There is no " + jar + ". Run mvn package -DskipTests.");
    }
    Peer hadoop = Peer.build("cluster", "-Dhadoop.version=" + Cluster.VERSION);
    return new Launcher(
        Jvm.command(
            hadoop,
            List.of("org.apache.hadoop.util.RunJar"),
            List.of(jar.toAbsolutePath().toString())));
  }

  /** A list that takes more arguments. */
  List<String> command(String... arguments) {
    List<String> command = new ArrayList<>(start);
    command.addAll(List.of(arguments));
    return command;
  }
}
