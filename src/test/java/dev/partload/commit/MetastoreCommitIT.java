package dev.partload.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.registry.Catalogs;
import dev.partload.commit.journal.StatisticsProperties;
import dev.partload.io.UnfinishedCommitException;
import dev.partload.target.CommitResult;
import dev.partload.target.WriteMode;
import dev.partload.testing.Metastore;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A metastore makes and deletes folders and rewrites statistics by itself. */
class MetastoreCommitIT {
  @Test
  void commitsAndRecoversThroughARealMetastore(@TempDir java.nio.file.Path folder)
      throws IOException {
    Configuration conf = CommitSite.quick(new Configuration());
    try (Catalog catalog = Catalogs.metastore(Metastore.shared().uri(), conf)) {
      CommitSite site = new CommitSite(conf, new Path("file:" + folder), "p string", catalog);
      site.append(site.input("a", "p=1 a1", "p=2 a2"));
      assertThat(site.partition("p=1").properties())
          .containsKey(StatisticsProperties.ACCURATE)
          .containsEntry("numRows", "1");

      TrialLoad append = new TrialLoad(site, WriteMode.APPEND, site.input("b", "p=1 b1", "p=3 b2"));
      Faults down = new Faults(site, call -> call.method().equals("addPartitions"), Faults.FAIL);
      assertThatThrownBy(() -> down.commit(append)).isInstanceOf(UnfinishedCommitException.class);
      assertThat(append.run().outcome()).isEqualTo(CommitResult.Outcome.SKIPPED);
      assertThat(site.partition("p=1").properties())
          .doesNotContainKey(StatisticsProperties.ACCURATE)
          .containsEntry("numRows", "2");

      new TrialLoad(site, WriteMode.replace(Map.of("p", "2")), site.input("empty")).run();
      site.commits().renamePartition(CommitSite.values("p=3"), CommitSite.values("p=4"));
      site.assertSettledWith("p=1 a1", "p=1 b1", "p=4 b2");

      undoLast(site);
      site.assertSettledWith("p=1 a1", "p=1 b1", "p=3 b2");
      new TrialLoad(site, WriteMode.OVERWRITE, site.input("c", "p=1 c1", "p=5 c2")).run();
      site.commits().dropPartitions(values -> values.contains("3"));
      site.assertSettledWith("p=1 c1", "p=5 c2");
      // The drop, the overwrite and the replace.
      for (int change = 0; change < 3; change++) {
        undoLast(site);
      }
      site.assertSettledWith("p=1 a1", "p=1 b1", "p=2 a2", "p=3 b2");
      undoLast(site);
      site.assertSettledWith("p=1 a1", "p=2 a2");
      assertThat(catalog.partitionNames(site.table())).containsExactly("p=1", "p=2");
      assertThat(site.partition("p=1").properties()).containsEntry("numRows", "1");
      assertThat(append.run().outcome()).isEqualTo(CommitResult.Outcome.COMMITTED);

      TableLifecycle.of(conf, catalog, site.table(), site.notes::add).drop();
      assertThat(catalog.table(CommitSite.NAME)).isEmpty();
      assertThat(site.fs.exists(site.path(""))).isFalse();
    }
  }

  private static void undoLast(CommitSite site) throws IOException {
    TableUndo log = site.commits().undoing();
    log.undo(
        log.history().stream()
            .filter(entry -> entry.obstacle() == null)
            .findFirst()
            .orElseThrow()
            .receipt()
            .token());
  }
}
