package dev.partload.table;

import org.jspecify.annotations.Nullable;

/** Reads back the values that a catalog holds for a partition. */
public final class PartitionValues {
  private PartitionValues() {}

  /** Null for the default partition, and for text that is no value of the type, as in Hive. */
  public static @Nullable Object parse(String text, ColumnType type, String defaultPartition) {
    return text.equals(defaultPartition) ? null : HiveValues.parse(text, type);
  }
}
