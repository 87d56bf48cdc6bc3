package dev.partload.iceberg.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Site;
import dev.partload.testing.Spark;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkDeletesIT {
  @Test
  void keepsWhatSparkHasDeletedUpdatedAndMergedOnRead(@TempDir Path root) throws IOException {
    Site site = new Site(root);
    ForeignTable table =
        new ForeignTable(site, IcebergQueryTest.PLAIN, spec -> spec.bucket("id", 2));
    var properties = table.now().updateProperties();
    List.of("delete", "update", "merge")
        .forEach(verb -> properties.set("write." + verb + ".mode", "merge-on-read"));
    properties.commit();
    table
        .sql(
            "insert into t select pos, 'loaded', 'p' from (select 1) one lateral view posexplode(split(space(2999), ' ')) s")
        .expectSuccess();

    Spark spark = Spark.shared();
    String name = spark.catalogOver(root.resolve("lake")) + ".t";
    spark.run(
        "delete from " + name + " where id % 3 = 0",
        "update " + name + " set v = 'updated' where id % 5 = 0",
        "merge into "
            + name
            + " t using (select cast(id as int) n from range(2990, 3010)) s on t.id = s.n"
            + " when matched and n % 2 = 0 then delete when matched then update set v = 'merged'"
            + " when not matched then insert (id, v, p) values (n, 'merged', null)");
    assertThat(table.files()).anyMatch(task -> !task.deletes().isEmpty());
    List<String> sparks = table.rows();
    assertThat(table.select("select * from t")).hasSize(2009).isEqualTo(sparks);

    table.load(List.of("--upsert", "id"), "id,v,p", "5,upserted,p").expectSuccess();
    table.compact().expectSuccess();
    assertThat(table.files()).hasSize(2).allMatch(task -> task.deletes().isEmpty());
    assertThat(spark.run("select concat_ws(',', id, v, nvl(p, 'NULL')) from " + name))
        .containsExactlyInAnyOrderElementsOf(
            sparks.stream().map(row -> row.equals("5,updated,p") ? "5,upserted,p" : row).toList());
  }
}
