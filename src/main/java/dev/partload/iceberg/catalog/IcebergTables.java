package dev.partload.iceberg.catalog;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.builtin.BuiltInCatalog;
import dev.partload.table.Table;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Transaction;

/** The Iceberg tables of a catalog, as Iceberg's library knows them. */
public interface IcebergTables {
  static IcebergTables of(Configuration conf, Catalog catalog) {
    if (catalog instanceof BuiltInCatalog builtIn) {
      return new PathTables(conf, builtIn);
    }
    throw new IllegalArgumentException(catalog.description() + " holds no Iceberg tables");
  }

  /** The table as it is now. Refuses one that has been dropped, or whose name is another's. */
  org.apache.iceberg.Table load(Table table) throws IOException;

  /**
   * Starts a designed table. It does not exist until the transaction commits, which makes its
   * database too, and throws Iceberg's AlreadyExistsException if another has taken the name.
   *
   * <p>Take field ids and the location from the transaction's table: a REST catalog chooses them.
   */
  Transaction create(Table designed) throws IOException;

  /** Takes the table out of the catalog, and leaves its files. */
  void drop(Table table) throws IOException;

  /** A designed table for a dry run. No catalog hears of it, and it cannot be committed to. */
  static org.apache.iceberg.Table preview(Configuration conf, Table designed) {
    return IcebergDefinitions.preview(designed, new DurableFileIo(conf));
  }
}
