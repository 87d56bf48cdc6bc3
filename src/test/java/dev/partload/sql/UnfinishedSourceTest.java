package dev.partload.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.Catalogs;
import dev.partload.io.Locations;
import dev.partload.io.NioLocalFileSystem;
import dev.partload.io.UnfinishedCommitException;
import dev.partload.job.ProgressListener;
import dev.partload.testing.Site;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnfinishedSourceTest {
  private static final ProgressListener DEAF =
      new ProgressListener() {
        @Override
        public void progress(String stage, double fraction, long totalBytes) {}

        @Override
        public void note(String message) {}
      };

  @Test
  void anInsertFinishesItsSourcesCommitBeforeItListsTheFiles(@TempDir Path root)
      throws IOException {
    Site site = new Site(root);
    Configuration conf = new Configuration();
    NioLocalFileSystem.install(conf);
    Script script = new Script(Map.of("file", site.file("rows", "7\n").toString()), conf);
    script.add(
        "",
        "create table t (id int) partitioned by (p int); load data local inpath '${file}' into table t partition (p=1)");
    try (Catalog catalog = Catalogs.builtIn(Locations.of(site.warehouse()), conf);
        Session session =
            new Session(
                conf,
                unableToAddPartitions(catalog),
                new Console(new PrintStream(OutputStream.nullOutputStream()), DEAF))) {
      assertThatThrownBy(() -> script.run(session)).isInstanceOf(UnfinishedCommitException.class);
    }

    String copy = "insert overwrite table t partition (p=1) select id + 1 from t; select * from t";
    assertThat(site.run("sql", "-e", copy).expectSuccess()).isEqualTo("8\t1\n");
  }

  private static Catalog unableToAddPartitions(Catalog catalog) {
    return (Catalog)
        Proxy.newProxyInstance(
            Catalog.class.getClassLoader(),
            new Class<?>[] {Catalog.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("addPartitions")) {
                throw new IOException("The catalog is down.");
              }
              return method.invoke(catalog, arguments);
            });
  }
}
