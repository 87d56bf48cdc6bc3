package dev.partload.iceberg.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.registry.Catalogs;
import dev.partload.commit.TableLifecycle;
import dev.partload.io.Locations;
import dev.partload.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.hadoop.HadoopTables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @Test
  void aCreationThatDiedAfterItsEntryIsFinishedByTheNextLook() throws IOException {
    Table table = create();
    Files.move(
        metadata(table, "v1.metadata.json"), metadata(table, table.identity() + ".metadata.json"));
    Files.delete(metadata(table, "version-hint.text"));

    assertThat(catalog.table(name)).contains(table);
    assertThat(new HadoopTables(conf).exists(table.location())).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1", "99", "x"})
  void aWrongHintIsPassedOverAndMended(String hint) throws IOException {
    Table table = create();
    tables.load(table).newAppend().appendFile(file("a")).commit();
    Files.writeString(metadata(table, "version-hint.text"), hint);

    assertThat(files()).containsExactly("a");
    assertThat(metadata(table, "version-hint.text")).hasContent("2");
  }

  @Test
  void aSlowWriterCannotTakeTheNumberOfADeletedVersion() throws IOException {
    Table table = create();
    TableOperations slow = ((BaseTable) tables.load(table)).operations();
    TableMetadata base = slow.current();
    var fast = tables.load(table);
    fast.updateProperties()
        .set("write.metadata.delete-after-commit.enabled", "true")
        .set("write.metadata.previous-versions-max", "1")
        .commit();
    fast.newAppend().appendFile(file("a")).commit();
    fast.newAppend().appendFile(file("b")).commit();

    assertThat(metadata(table, "v2.metadata.json")).doesNotExist();
    assertThatThrownBy(() -> slow.commit(base, base.replaceProperties(Map.of("late", "1"))))
        .isInstanceOf(CommitFailedException.class);
  }

  @Test
  void aWriterOfADroppedTableLeavesItsSuccessorAlone() throws IOException {
    Table dropped = create();
    var stale = tables.load(dropped);
    TableLifecycle.of(conf, catalog, dropped, note -> {}).drop();
    create();

    assertThatThrownBy(() -> stale.newAppend().appendFile(file("a")).commit())
        .hasMessageContaining("has been dropped");
    assertThat(files()).isEmpty();
  }

  @Test
  void aCopyOfTheWarehouseNeverWritesIntoTheOriginal(@TempDir Path copy) throws IOException {
    create();
    FileUtils.copyDirectory(warehouse.toFile(), copy.toFile());

    assertThatThrownBy(() -> Catalogs.builtIn(Locations.of(copy), conf).table(name))
        .hasMessageContaining("its metadata names the files in " + warehouse);
  }

  private static Path metadata(Table table, String file) {
    return Locations.local(new org.apache.hadoop.fs.Path(table.location(), "metadata/" + file));
  }
}
