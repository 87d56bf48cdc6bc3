package dev.partload.commit;

import dev.partload.io.SystemFailureException;
import dev.partload.table.Column;
import java.util.List;

/**
 * A job's output, to be published.
 *
 * @param addedColumns those that the files have after the table's own
 */
public record CommitRequest(
    WriteMode mode,
    List<StagedPartition> partitions,
    List<Column> addedColumns,
    Delivery delivery) {
  /** Every row that was read must be accounted for, and every written one be in a file. */
  void checkRowCounts() {
    long inFiles = 0;
    for (StagedPartition partition : partitions) {
      inFiles += partition.statistics().numRows();
    }
    if (inFiles != delivery.rowsWritten()
        || delivery.rowsRead() != inFiles + delivery.rowsRejected() + delivery.rowsFiltered()) {
      throw new SystemFailureException(
          "The job's row counts do not add up: "
              + delivery.rowsRead()
              + " read, "
              + delivery.rowsWritten()
              + " written, "
              + delivery.rowsRejected()
              + " rejected, "
              + delivery.rowsFiltered()
              + " filtered, "
              + inFiles
              + " in files. Nothing was changed; run it again.");
    }
  }
}
