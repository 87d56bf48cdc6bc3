package dev.partload.catalog.metastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.partload.testing.Finished;
import dev.partload.testing.MariaDb;
import dev.partload.testing.Metastore;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Latin1MetastoreIT {
  @TempDir Path folder;

  /** Half mended, the database no longer refuses the values: it stores question marks. */
  @Test
  void aLoadStopsBeforeItsCommitUntilTheManualsMendIsWhole() throws IOException {
    assumeTrue(MariaDb.isInstalled(), "MariaDB is not installed");
    List<String> mend =
        Files.readAllLines(Path.of("docs/reference/catalogs.md")).stream()
            .filter(line -> line.contains("CHARACTER SET utf8mb4"))
            .toList();
    assertThat(mend).hasSize(3);
    try (MariaDb database = new MariaDb();
        Metastore metastore = new Metastore(Metastore.Version.V4_1, database.metastoreSettings())) {
      load(metastore, "old", "Zürich").expectSuccess();
      for (String statement : mend) {
        for (String table : List.of("old", "new")) {
          Finished refused = load(metastore, table, "西安");
          assertThat(refused.status()).as(refused.err()).isEqualTo(3);
          assertThat(refused.err()).contains("西安", "latin1", "utf8mb4");
        }
        assertThat(database.run("SELECT TBL_NAME FROM TBLS")).isEqualTo("old\n");
        assertThat(Site.dataFiles(metastore.warehouse())).hasSize(1);
        database.run(statement);
      }

      load(metastore, "old", "西安").expectSuccess();
      load(metastore, "old", "😀").expectSuccess();

      assertThat(database.run("SELECT PART_KEY_VAL FROM PARTITION_KEY_VALS").lines())
          .containsExactlyInAnyOrder("Zürich", "西安", "😀");
    }
  }

  private Finished load(Metastore metastore, String table, String city) throws IOException {
    Path input =
        Files.writeString(Files.createTempFile(folder, "rows", ".csv"), "id,city\n1," + city);
    return Site.partload(
        "",
        "load",
        "--metastore",
        metastore.uri(),
        "--table",
        table,
        "--create",
        "--partition",
        "city",
        input);
  }
}
