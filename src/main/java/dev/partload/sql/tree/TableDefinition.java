package dev.partload.sql.tree;

import dev.partload.table.Bucketing;
import dev.partload.table.IcebergLayout;
import dev.partload.table.type.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A CREATE TABLE as it was written.
 *
 * @param partitionNames in place of the partition columns, where a query gives their types
 * @param properties with the comment, as Hive keeps it
 */
public record TableDefinition(
    TableRef name,
    Lifetime lifetime,
    boolean external,
    boolean ifNotExists,
    @Nullable TableRef like,
    List<Column> columns,
    List<Column> partitionColumns,
    List<String> partitionNames,
    Bucketing bucketing,
    IcebergLayout layout,
    StorageClause storage,
    @Nullable Location location,
    Map<String, String> properties,
    @Nullable Select query) {
  public enum Lifetime {
    LASTING,
    TEMPORARY
  }
}
