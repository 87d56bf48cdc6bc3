package dev.partload.commit;

import dev.partload.catalog.Catalog;
import dev.partload.io.Failures;
import dev.partload.io.UnfinishedCommitException;
import dev.partload.table.Partition;
import dev.partload.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** DROP TABLE. As in Hive the definition goes first, so a crash leaves files but loses none. */
final class TableDrop {
  private final Backend backend;
  private final Store store;
  private final Catalog catalog;
  private final Table table;
  private final TableFolder folder;
  private final TableLock lock;
  private final List<String> doomed = new ArrayList<>();
  private boolean ownsItsFolder;
  private boolean dropTried;
  private boolean dropped;

  TableDrop(Backend backend, Catalog catalog, Table table) {
    this.backend = backend;
    this.store = backend.store();
    this.catalog = catalog;
    this.table = table;
    this.folder = TableFolder.of(store, table);
    this.lock = new TableLock(backend);
  }

  void run() throws IOException {
    TableRename.refuseIfMoved(table, folder);
    ownsItsFolder = table.ownsItsFiles() && !holdsMoreThanTheTable(folder.path());
    if (ownsItsFolder && store.exists(folder.path())) {
      folder.install(new StagingArea(backend, folder));
    }
    try {
      Retries.run(backend, this::attempt);
      for (String path : doomed) {
        store.trash(path);
      }
    } catch (IOException e) {
      if (!dropped) {
        throw e;
      }
      throw new UnfinishedCommitException(
          "The table "
              + table.name()
              + " is dropped, but its files are not all deleted: "
              + Failures.describe(e)
              + "\nDelete what is left of "
              + (doomed.isEmpty() ? folder.path() : String.join(", ", doomed))
              + ".",
          e);
    }
  }

  /** Returns whether the table had a lock. */
  private boolean attempt() throws IOException {
    if (!store.exists(folder.state())) {
      dropDefinition();
      return false;
    }
    try (Baton baton = lock.take(folder)) {
      new Finisher(backend, catalog, table.name()).finishPending(baton);
      dropDefinition();
      if (ownsItsFolder) {
        // In one move, so that loads which wait for the lock find nothing, not half a table.
        String aside =
            PathText.parent(folder.path())
                + "/."
                + table.name().table()
                + ".dropped-"
                + Tokens.next();
        doomed.add(aside);
        baton.moveTable(TableFolder.at(store, store.locationOf(aside)));
      } else if (!wasLastLoadedAsAnotherTable()) {
        baton.confirm();
        new StagingArea(backend, folder).remove(folder.state());
      }
      return true;
    }
  }

  /**
   * Several tables can lie over one folder, and the receipts go only with the one that is loaded.
   */
  private boolean wasLastLoadedAsAnotherTable() throws IOException {
    List<String> last = Inspection.recentReceipts(folder, 1);
    return !last.isEmpty() && !table.mayBe(Plan.read(folder, last.get(0)).identity());
  }

  private void dropDefinition() throws IOException {
    Optional<Table> current = catalog.table(table.name());
    if (current.isPresent()) {
      Layouts.checkSameTable(table, current.get());
      if (table.ownsItsFiles() && table.isPartitioned()) {
        doomPartitionsElsewhere();
      }
      dropTried = true;
      catalog.dropTable(table.name());
    } else if (!dropTried) {
      throw Layouts.changed(table, "was dropped or renamed");
    }
    dropped = true;
  }

  private void doomPartitionsElsewhere() throws IOException {
    for (Partition partition : catalog.partitions(table, catalog.partitionNames(table))) {
      String path = store.pathOf(partition.location());
      if (path == null) {
        backend
            .notes()
            .accept("Leaving " + partition.location() + ", which is on another file system.");
      } else if (!(ownsItsFolder && PathText.isWithin(path, folder.path()))
          && !PathText.isWithin(folder.path(), path)
          && !holdsMoreThanTheTable(path)) {
        doomed.add(path);
      }
    }
  }

  private boolean holdsMoreThanTheTable(String path) throws IOException {
    String database =
        store.pathOf(new Path(catalog.defaultLocation(table.name())).getParent().toString());
    boolean more = store.holdsHome(path) || (database != null && PathText.isWithin(database, path));
    if (more) {
      backend
          .notes()
          .accept("Leaving " + store.locationOf(path) + ", which holds more than this table.");
    }
    return more;
  }
}
