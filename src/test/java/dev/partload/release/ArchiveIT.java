package dev.partload.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Finished;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The release, unpacked outside the checkout and run with an empty environment. The property
 * release.java.home picks the Java; by default it is the one that runs the tests.
 */
class ArchiveIT {
  private static final String JAVA_HOME =
      System.getProperty("release.java.home", System.getProperty("java.home"));

  @TempDir static Path root;
  private static Path release;

  @TempDir Path folder;
  private final Map<String, String> variables = new HashMap<>();

  @BeforeAll
  static void unpack() throws IOException {
    release = Files.createDirectory(root.resolve("a release"));
    Finished.run(
            new ProcessBuilder(
                "tar", "-xzf", file(), "--strip-components=1", "-C", release.toString()))
        .expectSuccess();
  }

  static String file() throws IOException {
    try (DirectoryStream<Path> archives =
        Files.newDirectoryStream(Path.of("target"), "partload-*-bin.tar.gz")) {
      return archives.iterator().next().toString();
    }
  }

  @Test
  void isSmallAndHasFewJars() throws IOException {
    assertThat(Files.size(Path.of(file()))).isLessThan(130_000_000);
    // Each slows every start a little, and is one of the 256 open files that a load makes do with.
    assertThat(release.resolve("lib").toFile().list()).hasSizeLessThan(95);
  }

  @Test
  void aLoadIntoAHiveTableLoadsNothingOfIcebergOrTheSdk() throws IOException {
    Files.writeString(folder.resolve("in.csv"), "id,p\n1,a\n");
    variables.put("PARTLOAD_OPTS", "-Xlog:class+load:file=classes");

    run("bin/partload", "load", "--table", "t", "--create", "--partition", "p", "in.csv")
        .expectSuccess();

    assertThat(Files.readAllLines(folder.resolve("classes")))
        .anyMatch(line -> line.contains("PartitionMapper"))
        .noneMatch(line -> line.contains("org.apache.iceberg") || line.contains("software.amazon"));
  }

  @Test
  void everyFormatAndCodecWorksWithoutAWarning() throws IOException {
    Finished run = run("bin/partload", "sql", "-e", EveryStorage.script());

    assertThat(run.expectSuccess()).isEqualTo(EveryStorage.ROW);
    assertThat(run.err()).doesNotContainIgnoringCase("warn");
  }

  @Test
  void theCronExampleLoadsADayOnceAndSpeaksOnlyOfFailure() throws IOException {
    deliver("2024-03-05", "1,2.50,西安\n2,4.00,南海\n");
    deliver("2024-03-06", "3,much,西安\n");

    for (String status : List.of("loaded", "skipped")) {
      assertThat(run("examples/cron/load-orders", "2024-03-05")).isEqualTo(new Finished(0, "", ""));
      assertThat(folder.resolve("orders-2024-03-05.json"))
          .content(UTF_8)
          .contains('"' + status + '"');
    }
    Finished failure = run("examples/cron/load-orders", "2024-03-06");

    assertThat(failure.status()).isEqualTo(3);
    assertThat(failure.err()).contains("orders.csv", "much");
    assertThat(folder.resolve("warehouse/orders/dt=2024-03-05/city=西安")).isNotEmptyDirectory();
    assertThat(
            run("bin/partload", "sql", "-e", "SELECT id, city, dt FROM orders ORDER BY id")
                .expectSuccess())
        .isEqualTo("1\t西安\t2024-03-05\n2\t南海\t2024-03-05\n");
  }

  private void deliver(String day, String rows) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("landing/" + day)).resolve("orders.csv"),
        "id,amount,city\n" + rows);
  }

  /** With what cron sets, and the variables of the example's crontab. */
  private Finished run(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("env", "-i"));
    Map.of(
            "PATH",
            "/usr/bin:/bin",
            "HOME",
            root,
            "JAVA_HOME",
            JAVA_HOME,
            "PARTLOAD",
            release.resolve("bin/partload"),
            "LANDING",
            folder.resolve("landing"),
            "WAREHOUSE",
            folder.resolve("warehouse"),
            "REPORTS",
            folder)
        .forEach((name, value) -> command.add(name + "=" + value));
    variables.forEach((name, value) -> command.add(name + "=" + value));
    command.add(release.resolve(program).toString());
    command.addAll(List.of(arguments));
    return Finished.run(new ProcessBuilder(command).directory(folder.toFile()));
  }
}
