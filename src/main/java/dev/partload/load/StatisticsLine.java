package dev.partload.load;

import dev.partload.table.Statistics;
import dev.partload.table.TableName;
import dev.partload.target.PartitionChange;

/** The line that Hive prints for each partition that it has loaded. */
public final class StatisticsLine {
  private StatisticsLine() {}

  /**
   * The figures are those of the whole partition, or else of its new files. As in Hive, unknown
   * ones are left out.
   */
  public static String of(TableName table, PartitionChange partition) {
    boolean isWhole = partition.total().numFiles() >= 0;
    Statistics total = isWhole ? partition.total() : partition.written();
    boolean counted = total.numRows() >= 0;
    return (partition.name().isEmpty()
            ? "Table " + table
            : "Partition " + table + "{" + partition.name().replace("/", ", ") + "}")
        + (isWhole ? " stats" : " added")
        + ": [numFiles="
        + total.numFiles()
        + (counted ? ", numRows=" + total.numRows() : "")
        + ", totalSize="
        + total.totalSize()
        + (counted && total.rawDataSize() >= 0 ? ", rawDataSize=" + total.rawDataSize() : "")
        + "]";
  }
}
