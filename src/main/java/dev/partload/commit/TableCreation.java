package dev.partload.commit;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.Database;
import dev.partload.commit.folder.HeldLock;
import dev.partload.commit.folder.Staging;
import dev.partload.commit.folder.StagingArea;
import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.folder.TableLock;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitErrors;
import dev.partload.commit.store.CommitFileSystem;
import dev.partload.table.Table;
import java.io.IOException;
import java.util.Optional;

/** Creates a load's table just before its commit, and drops it again if that fails. */
final class TableCreation {
  private final CommitContext backend;
  private final Catalog catalog;
  private final Table planned;
  private boolean mayHaveMadeDatabase;
  private boolean mayHaveMadeTable;

  TableCreation(CommitContext backend, Catalog catalog, Table planned) {
    this.backend = backend;
    this.catalog = catalog;
    this.planned = planned;
  }

  /** A metastore may give the new table another location than was asked for. */
  Table ensureExists() throws IOException {
    if (!planned.isNew()) {
      return planned;
    }
    Optional<Table> found = catalog.table(planned.name());
    if (found.isPresent()) {
      return found.get();
    }
    String database = planned.name().database();
    if (catalog.database(database).isEmpty()) {
      mayHaveMadeDatabase = true;
      mayHaveMadeDatabase =
          catalog.createDatabase(new Database(database, catalog.defaultLocation(database), null));
    }
    mayHaveMadeTable = true;
    mayHaveMadeTable = catalog.createTable(planned);
    return reread();
  }

  Table reread() throws IOException {
    Optional<Table> found = catalog.table(planned.name());
    if (found.isPresent()) {
      return found.get();
    }
    if (planned.isNew()) {
      // The next try creates it.
      throw new IOException("The new table " + planned.name() + " was dropped again");
    }
    throw CommitErrors.changed(planned, "was dropped or renamed");
  }

  /** Leaves a table that anyone has loaded meanwhile. */
  void undo(TableLock lock, Staging staging) {
    backend.tidy(
        "drop the new, empty table " + planned.name(),
        () -> {
          Optional<Table> found =
              mayHaveMadeTable ? catalog.table(planned.name()) : Optional.empty();
          if (found.isPresent()) {
            dropIfUnused(found.get(), lock, staging);
          }
          String database = planned.name().database();
          if (mayHaveMadeDatabase
              && catalog.database(database).isPresent()
              && catalog.tableNames(database).isEmpty()) {
            catalog.dropDatabase(database);
          }
        });
  }

  private void dropIfUnused(Table table, TableLock lock, Staging staging) throws IOException {
    CommitFileSystem store = backend.store();
    TableFolder folder = TableFolder.of(store, table);
    if (!store.exists(folder.state()) && !store.exists(staging.folder())) {
      catalog.dropTable(table.name());
      return;
    }
    folder.install(staging);
    try (HeldLock baton = lock.take(folder)) {
      if (isUnused(table, baton)) {
        baton.confirm();
        catalog.dropTable(table.name());
        new StagingArea(backend, folder).remove(folder.state());
      }
    }
  }

  private boolean isUnused(Table table, HeldLock baton) throws IOException {
    return !backend.store().exists(baton.txn())
        && Inspection.recentReceipts(baton.table(), 1).isEmpty()
        && (!table.isPartitioned() || catalog.partitionNames(table).isEmpty());
  }
}
