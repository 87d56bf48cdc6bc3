package dev.partload.commit;

import dev.partload.catalog.Catalog;
import dev.partload.table.Table;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps commits out of a table while a statement lists its files or rewrites its definition. */
public final class TableHold implements AutoCloseable {
  /** For a table that has no lock. */
  public static final TableHold NONE = new TableHold(null);

  private final @Nullable Baton baton;

  private TableHold(@Nullable Baton baton) {
    this.baton = baton;
  }

  /** Writes nothing to a folder that partload has never loaded, or that this user may only read. */
  static TableHold take(Backend backend, Catalog catalog, Table table) throws IOException {
    Store store = backend.store();
    TableFolder folder = TableFolder.of(store, table);
    StagingArea area = new StagingArea(backend, folder);
    boolean loaded =
        store.exists(folder.state()) || (store.exists(folder.path()) && !area.folders().isEmpty());
    if (!loaded || store.obstacle(folder.path(), folder.path()) != null) {
      return NONE;
    }
    folder.install(area);
    Baton baton = new TableLock(backend).take(folder);
    try {
      new Finisher(backend, catalog, table.name()).finishPending(baton);
      return new TableHold(baton);
    } catch (IOException | RuntimeException e) {
      baton.close();
      throw e;
    }
  }

  @Override
  public void close() {
    if (baton != null) {
      baton.close();
    }
  }
}
