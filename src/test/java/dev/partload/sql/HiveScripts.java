package dev.partload.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Scripts, each with a .out file of the rows that Hive 4.1.0 printed for it. */
final class HiveScripts {
  private static final Path FOLDER = Path.of("src/test/resources/hiveql").toAbsolutePath();

  private HiveScripts() {}

  static List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".hql"))
          .map(name -> name.replace(".hql", ""))
          .sorted()
          .toList();
    }
  }

  static void check(String name, Path root, List<?> catalog) throws IOException {
    String printed =
        Site.partload(
                "",
                "sql",
                catalog,
                "--hivevar",
                "root=" + root,
                "--hivevar",
                "data=" + FOLDER.resolve("data"),
                "-f",
                FOLDER.resolve(name + ".hql"))
            .expectSuccess();
    assertThat(printed).isEqualTo(Files.readString(FOLDER.resolve(name + ".out")));
  }
}
