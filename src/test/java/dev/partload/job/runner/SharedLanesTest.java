package dev.partload.job.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedLanesTest {
  @Test
  void groupsComeInOneOrderWhicheverReducerTakesThem(@TempDir Path root) throws IOException {
    Site site = new Site(root);
    site.file(
        "warehouse/raw/rows",
        IntStream.range(0, 40_000)
            .mapToObj(row -> row % 50 + "\001" + "x".repeat(1000) + "\n")
            .collect(Collectors.joining()));
    site.run("sql", "-e", "create table raw (k int, filler string)").expectSuccess();

    assertThat(IntStream.of(1, 3, 4).mapToObj(reducers -> groups(site, reducers)).distinct())
        .singleElement()
        .asString()
        .hasLineCount(50);
  }

  private static String groups(Site site, int reducers) {
    return site.run(
            "sql",
            "-D",
            "partload.local.cores=4",
            "-D",
            "mapreduce.job.reduces=" + reducers,
            "-e",
            "select k, count(*) from raw group by k")
        .expectSuccess();
  }
}
