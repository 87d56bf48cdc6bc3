package dev.partload.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.Catalogs;
import dev.partload.io.UnfinishedCommitException;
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
    Configuration conf = Site.quick(new Configuration());
    try (Catalog catalog = Catalogs.metastore(Metastore.shared().uri(), conf)) {
      Site site = new Site(conf, new Path("file:" + folder), "p string", catalog);
      site.append(site.input("a", "p=1 a1", "p=2 a2"));
      assertThat(site.partition("p=1").properties())
          .containsKey(Figures.ACCURATE)
          .containsEntry("numRows", "1");

      Load append = new Load(site, WriteMode.APPEND, site.input("b", "p=1 b1", "p=3 b2"));
      Faults down = new Faults(site, call -> call.method().equals("addPartitions"), Faults.FAIL);
      assertThatThrownBy(() -> down.commit(append)).isInstanceOf(UnfinishedCommitException.class);
      assertThat(append.run().outcome()).isEqualTo(CommitResult.Outcome.SKIPPED);
      assertThat(site.partition("p=1").properties())
          .doesNotContainKey(Figures.ACCURATE)
          .containsEntry("numRows", "2");

      new Load(site, WriteMode.replace(Map.of("p", "2")), site.input("empty")).run();
      site.commits().renamePartition(Site.values("p=3"), Site.values("p=4"));
      site.assertSettledWith("p=1 a1", "p=1 b1", "p=4 b2");

      TableLifecycle.of(conf, catalog, site.table(), site.notes::add).drop();
      assertThat(catalog.table(Site.NAME)).isEmpty();
      assertThat(site.fs.exists(site.path(""))).isFalse();
    }
  }
}
