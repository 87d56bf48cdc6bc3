package dev.partload.iceberg.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.registry.Catalogs;
import dev.partload.io.Locations;
import dev.partload.testing.Finished;
import dev.partload.testing.IcebergRest;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestTablesIT extends IcebergTablesContract {
  @TempDir Path root;

  @Override
  Catalog open() throws IOException {
    return Catalogs.rest(IcebergRest.shared().uri(), Map.of(), conf);
  }

  @Test
  void icebergIsTheDefaultAndHivesFormatsAreRefused() throws IOException {
    String db = name.database();
    sql("create database " + db + "; create table " + db + ".t (id int) partitioned by (p string)")
        .expectSuccess();

    assertThat(sql("show create table " + db + ".t").expectSuccess())
        .contains("STORED BY ICEBERG", IcebergRest.shared().warehouse());
    assertThat(sql("create table " + db + ".u (id int) stored as orc").err())
        .contains("holds only Iceberg tables");
    assertThat(
            run(
                    "load",
                    "--table",
                    db + ".u",
                    "--create",
                    "--format",
                    "orc",
                    new Site(root).file("in.csv", "id\n1\n"))
                .err())
        .contains("holds only Iceberg tables");
    assertThat(sql("drop database " + db).err()).contains("still has tables");
    assertThat(
            sql("use "
                    + db
                    + "; alter table t rename to u; show tables; drop database "
                    + db
                    + " cascade; show databases like '"
                    + db
                    + "'")
                .expectSuccess())
        .isEqualTo("u\n");
  }

  @Test
  void onlyPurgeHasTheCatalogDeleteFiles() throws IOException {
    Path kept = Locations.local(new org.apache.hadoop.fs.Path(create().location(), "metadata"));
    sql("drop table " + name).expectSuccess();
    assertThat(Site.dataFiles(kept)).hasSize(1);

    create();
    sql("drop table " + name + " purge").expectSuccess();
    assertThat(Site.dataFiles(kept)).hasSize(1);
  }

  @Test
  void namesInCapitalsAndNestedNamespacesAreFound() throws IOException {
    try (RESTCatalog theirs = new RESTCatalog()) {
      theirs.setConf(conf);
      theirs.initialize("theirs", IcebergRest.shared().clientProperties());
      theirs.createNamespace(Namespace.of(name.database()));
      theirs.createNamespace(Namespace.of(name.database(), "Sales"));
      Schema schema = new Schema(Types.NestedField.required(1, "Id", Types.LongType.get()));
      theirs.createTable(TableIdentifier.of(name.database(), "Sales", "Orders"), schema);
      theirs.createTable(TableIdentifier.of(name.database(), "Sales", "no-name"), schema);
    }

    assertThat(
            run(
                    "sql",
                    "--catalog-property",
                    "parent-namespace=" + name.database(),
                    "-e",
                    "use sales; show tables; alter table orders change id n bigint; show columns in orders")
                .expectSuccess())
        .isEqualToIgnoringWhitespace("orders n");
  }

  private Finished sql(String script) throws IOException {
    return run("sql", "-e", script);
  }

  private Finished run(String command, Object... arguments) throws IOException {
    return Site.partload("", command, "--catalog", IcebergRest.shared().uri(), List.of(arguments));
  }
}
