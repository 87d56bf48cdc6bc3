package dev.partload.iceberg.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.registry.Catalogs;
import dev.partload.testing.Cluster;
import dev.partload.testing.Site;
import dev.partload.testing.Spark;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contract on HDFS, where a commit is a rename, and Spark as a second writer. */
class PathTablesIT extends IcebergTablesContract {
  @Override
  Catalog open() throws IOException {
    return Catalogs.builtIn(new Path(Cluster.shared().uri() + "/iceberg-" + name.database()), conf);
  }

  @Test
  void sparkAndPartloadTakeTurnsOnALocalDisk(@TempDir java.nio.file.Path root) throws IOException {
    Site site = new Site(root);
    Spark spark = Spark.shared();
    String table = spark.catalogOver(site.warehouse()) + ".t";

    site.load(
            "--create",
            "--format",
            "iceberg",
            "--partition",
            "bucket(2, id)",
            site.file("1.csv", "id\n1\n"))
        .expectSuccess();
    spark.run("insert into " + table + " values (2)");
    site.load(site.file("3.csv", "id\n3\n")).expectSuccess();
    spark.run("insert into " + table + " values (4)");

    assertThat(spark.run("select id from " + table + " order by id"))
        .containsExactly("1", "2", "3", "4");
    assertThat(site.run("sql", "-e", "select sum(id) from t").expectSuccess()).isEqualTo("10\n");
  }
}
