package dev.partload.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders that lie outside the warehouse, or that two tables or partitions name. */
class SharedFoldersTest {
  private Site site;
  private Path rows;

  @BeforeEach
  void writeRows(@TempDir Path root) throws IOException {
    site = new Site(root);
    rows = site.file("outside/day/rows", "7\n");
  }

  @Test
  void aDirectoryIsNotOverwrittenIfItHoldsAPartitionOrIsInTheCatalog() {
    sql("create table t (id int) partitioned by (p int); alter table t add partition (p=1) location '"
            + rows.getParent()
            + "'")
        .expectSuccess();

    for (Path folder :
        new Path[] {site.root().resolve("outside"), site.warehouse().resolve(".catalog/pages")}) {
      assertThat(sql("insert overwrite local directory '" + folder + "' select 1").status())
          .isEqualTo(2);
    }

    assertThat(sql("select * from t").expectSuccess()).isEqualTo("7\t1\n");
  }

  @Test
  void partitionsThatShareAFolderEachGiveItsRows() {
    String at = " location '" + rows.getParent() + "'";
    sql("create external table t (id int) partitioned by (p string); alter table t add partition (p='last')"
            + at
            + " partition (p='monday')"
            + at)
        .expectSuccess();

    assertThat(sql("select p, count(*) from t group by p").expectSuccess())
        .isEqualTo("last\t1\nmonday\t1\n");
  }

  @Test
  void droppingASecondTableOverAFolderLeavesTheReceiptsOfTheFirst() throws IOException {
    Path input = site.file("input.csv", "id,v\n1,a\n");
    site.load("--create", input).expectSuccess();

    sql("create temporary external table peek (id bigint) stored as parquet location '"
            + site.warehouse().resolve("t")
            + "'")
        .expectSuccess();
    site.load(input).expectSuccess();

    assertThat(site.report().string("status")).isEqualTo("skipped");
  }

  @Test
  void anExternalTableIsTruncatedOnlyIfItOwnsItsFiles() {
    Finished refused =
        sql(
            "create external table t (id int) location '"
                + rows.getParent()
                + "'; truncate table t");

    assertThat(rows).exists();
    assertThat(refused.status()).isEqualTo(2);

    sql("alter table t set tblproperties ('external.table.purge'='true'); truncate table t")
        .expectSuccess();
    assertThat(rows).doesNotExist();
  }

  private Finished sql(String statements) {
    return site.run("sql", "-e", statements);
  }
}
