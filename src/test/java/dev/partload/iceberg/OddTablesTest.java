package dev.partload.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.commit.InMemory;
import dev.partload.iceberg.scan.ForeignTable;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables whose properties or folders are not the usual ones. */
class OddTablesTest {
  private Site site;
  private ForeignTable table;

  @BeforeEach
  void makeTable(@TempDir(factory = InMemory.class) Path root) throws IOException {
    site = new Site(root);
    table =
        new ForeignTable(
            site,
            new Schema(
                Types.NestedField.optional(1, "id", Types.IntegerType.get()),
                Types.NestedField.optional(2, "p", Types.StringType.get())),
            spec -> spec);
  }

  @Test
  void aDataFolderAmongTheInputsIsNotLoadedBack() throws IOException {
    Path data = site.root().resolve("landing/stored");
    table
        .now()
        .updateProperties()
        .set(TableProperties.WRITE_DATA_LOCATION, "file:" + data)
        .commit();
    table.load(List.of(), "id,p", "1,a").expectSuccess();

    Finished above = site.load(data.getParent());

    assertThat(above.err()).contains("Leaving out " + data);
    assertThat(site.load(Site.dataFiles(data).get(0)).err()).contains("would double rows");
    assertThat(table.rows()).containsExactly("1,a");
  }

  @Test
  void anOverwriteWithNoRowsEmptiesATableWithoutPartitions() throws IOException {
    table.append(table.row(1, "a"));

    table.sql("insert overwrite table t select * from t where false").expectSuccess();

    assertThat(table.rows()).isEmpty();
  }

  @Test
  void aJobThatIsRunAgainLeavesNoFilesOfItsFirstRun() throws IOException {
    // Each quote could as well open a value as close one, so some splits start at the wrong line.
    Path input = site.file("in.csv", "id,p\n" + "1,\"\n2,\"\n".repeat(2000) + "3,\"c\"\n");

    site.load(
            "--header",
            "--max-rejects",
            "100",
            "-D",
            "mapreduce.input.fileinputformat.split.maxsize=4001",
            input)
        .expectSuccess();

    assertThat(table.records()).hasSize(2001);
    assertThat(Site.dataFiles(site.root().resolve("lake/t/data"))).hasSameSizeAs(table.files());
  }
}
