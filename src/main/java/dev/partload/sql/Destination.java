package dev.partload.sql;

import dev.partload.commit.WriteMode;
import dev.partload.expr.PartitionTerm;
import java.util.List;

/** Where an INSERT writes. */
sealed interface Destination {
  /**
   * A table.
   *
   * @param columns those that the statement names, or none for all
   */
  record IntoTable(
      TableRef table,
      List<PartitionTerm> partition,
      List<String> columns,
      WriteMode mode,
      boolean ifNotExists)
      implements Destination {}

  record IntoFolder(Location folder, StorageClause storage) implements Destination {}
}
