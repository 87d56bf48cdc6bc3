package dev.partload.sql;

import dev.partload.catalog.Catalog;
import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.Partition;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Keeps INSERT OVERWRITE DIRECTORY from the folders that the catalog knows. The commit itself keeps
 * it from the home folder and the current one.
 */
record FolderGuard(Session session) {
  void checkReplaceable(Path folder) throws IOException {
    refuseIfHolds(folder, warehouse(), "the warehouse");
    if (real(folder).contains("/.partload") || real(folder).contains("/.catalog/")) {
      throw refusal(folder, "partload's own records");
    }
    FileSystem fs = folder.getFileSystem(session.conf());
    // Asking about every table is slow in a large metastore, and needless where nothing can be
    // lost.
    if (!fs.exists(folder)) {
      return;
    }
    for (String database : session.catalog().databaseNames()) {
      for (String table : session.catalog().tableNames(database)) {
        checkTable(folder, new TableName(database, table));
      }
    }
  }

  private void checkTable(Path folder, TableName name) throws IOException {
    Catalog catalog = session.catalog();
    Table table;
    try {
      table = catalog.table(name).orElse(null);
    } catch (UsageException notLoadable) {
      refuseIfHolds(folder, new Path(catalog.defaultLocation(name)), "the table " + name);
      return;
    }
    if (table == null) {
      return;
    }
    refuseIfHolds(folder, new Path(table.location()), "the table " + name);
    if (table.isPartitioned()) {
      for (Partition partition : catalog.partitions(table, catalog.partitionNames(table))) {
        refuseIfHolds(folder, new Path(partition.location()), "a partition of " + name);
      }
    }
  }

  private Path warehouse() throws IOException {
    return new Path(session.catalog().defaultLocation(TableName.DEFAULT_DATABASE));
  }

  private static void refuseIfHolds(Path folder, Path other, String what) throws IOException {
    if (real(other).startsWith(real(folder))) {
      throw refusal(folder, what);
    }
  }

  private static UsageException refusal(Path folder, String what) {
    return new UsageException(
        "The folder "
            + Messages.printable(folder.toString())
            + " holds "
            + what
            + ", and INSERT OVERWRITE DIRECTORY would replace all that is in it. Name a folder of its own.");
  }

  /**
   * With a slash at the end and links followed. A name node may go by several names, so it has
   * none.
   */
  private static String real(Path path) throws IOException {
    String name =
        Locations.isLocal(path)
            ? Locations.local(path).toFile().getCanonicalPath()
            : path.toUri().getPath();
    return path.toUri().getScheme() + ":" + name + (name.endsWith("/") ? "" : "/");
  }
}
