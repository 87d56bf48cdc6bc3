package dev.partload.iceberg.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.registry.Catalogs;
import dev.partload.io.Locations;
import dev.partload.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.iceberg.hadoop.HadoopTables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PathTablesTest extends IcebergTablesContract {
  @TempDir Path warehouse;

  @Override
  Catalog open() throws IOException {
    return Catalogs.builtIn(Locations.of(warehouse), conf);
  }

  @Test
  void icebergsOwnWriterTakesTurnsWithOurs() throws IOException {
    Table table = create();
    HadoopTables theirs = new HadoopTables(conf);
    theirs.load(table.location()).newAppend().appendFile(file("theirs")).commit();
    tables.load(table).newAppend().appendFile(file("ours")).commit();

    assertThat(files()).containsExactlyInAnyOrder("theirs", "ours");
    assertThat(theirs.load(table.location()).snapshots()).hasSize(2);
  }
}
