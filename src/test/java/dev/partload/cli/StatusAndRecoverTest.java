package dev.partload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatusAndRecoverTest {
  @TempDir Path folder;

  @Test
  void statusShowsLoadsAndAbandonedStagingWhichRecoverRemoves() throws IOException {
    Site site = new Site(folder);
    site.load(
            "--create",
            "--partition",
            "p",
            "--load-id",
            "mon\u001bday",
            site.file("in.csv", "id,p\n1,a\n2,b\n"))
        .expectSuccess();
    site.file("warehouse/t/.hive-staging_partload_1/work/part", "left");

    Finished status = site.run("status", "--table", "t");
    assertThat(status.expectSuccess())
        .containsPattern("Lock: +free")
        .contains("_partload_1 (abandoned)")
        .containsPattern("mon\\\\u001bday  append by .*, 1 input, 2 rows, 2 partitions");
    assertThat(status.err()).contains("partload recover --table default.t");

    assertThat(site.run("recover", "--table", "t").expectSuccess())
        .startsWith("Removed the abandoned staging /");
    assertThat(site.run("recover", "--table", "t", "--abandon").expectSuccess())
        .contains("no unfinished load");
    assertThat(site.run("status", "--table", "t").expectSuccess())
        .containsPattern("Staging: +none");
  }

  @Test
  void recoverClearsUpAfterAFirstLoadThatWasKilled() throws IOException {
    Site site = new Site(folder);
    site.file("warehouse/t/.hive-staging_partload_1/work/part", "left");
    site.run("recover", "--table", "t").expectSuccess();
    assertThat(site.warehouse()).isEmptyDirectory();

    for (String command : new String[] {"status", "recover"}) {
      Finished unknown = site.run(command, "--table", "t");
      assertThat(unknown.status()).isEqualTo(2);
      assertThat(unknown.err()).contains("There is no table default.t");
    }
  }
}
