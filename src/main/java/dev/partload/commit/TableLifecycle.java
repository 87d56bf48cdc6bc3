package dev.partload.commit;

import dev.partload.catalog.Catalog;
import dev.partload.io.AtomicMove;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Drops or renames a table, in the catalog and on disk, once any load in its baton is finished. */
public final class TableLifecycle {
  private final Configuration conf;
  private final Catalog catalog;
  private final Table table;
  private final Consumer<String> notes;

  private TableLifecycle(Configuration conf, Catalog catalog, Table table, Consumer<String> notes) {
    this.conf = conf;
    this.catalog = catalog;
    this.table = table;
    this.notes = notes;
  }

  public static TableLifecycle of(
      Configuration conf, Catalog catalog, Table table, Consumer<String> notes) {
    return new TableLifecycle(conf, catalog, table, notes);
  }

  /** Deletes the data too, unless the table is external. The receipts go in either case. */
  public void drop() {
    try {
      if (isOnlyADefinition()) {
        catalog.dropTable(table.name());
      } else {
        new TableDrop(backend(), catalog, table).run();
      }
    } catch (IOException e) {
      throw Reasons.unchanged("drop " + table.name(), e);
    }
  }

  /** Moves the folder too, if the table is managed and lies where its name put it. */
  public void rename(TableName name) {
    try {
      if (catalog.database(name.database()).isEmpty()) {
        throw new UsageException(
            "There is no database " + Messages.quote(name.database()) + ". Create it first.");
      }
      if (catalog.tableNames(name.database()).contains(name.table())) {
        throw new UsageException(
            "The table " + name + " already exists. Drop it first, or choose another name.");
      }
      if (isOnlyADefinition()) {
        catalog.alterTable(table.name(), table.withName(name, table.location()));
      } else {
        new TableRename(backend(), catalog, table).run(name);
      }
    } catch (IOException e) {
      throw Reasons.unchanged("rename " + table.name(), e);
    }
  }

  /**
   * An external table on a file system that partload never writes to has no lock and no receipts.
   */
  private boolean isOnlyADefinition() {
    return table.external() && !AtomicMove.isSupported(new Path(table.location()));
  }

  private Backend backend() {
    return Backend.of(conf, new Path(table.location()), notes);
  }
}
