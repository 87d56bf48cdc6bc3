package dev.partload.commit.planning;

import dev.partload.table.type.Column;
import dev.partload.target.LoadRecord;
import dev.partload.target.WriteMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's output, to be published.
 *
 * @param addedColumns those that the files have after the table's own
 * @param baseline if there is one, the commit fails where a later one changed the same partition
 */
public record CommitRequest(
    WriteMode mode,
    List<StagedPartition> partitions,
    List<Column> addedColumns,
    LoadRecord delivery,
    @Nullable ReadSnapshot baseline) {
  public CommitRequest(
      WriteMode mode,
      List<StagedPartition> partitions,
      List<Column> addedColumns,
      LoadRecord delivery) {
    this(mode, partitions, addedColumns, delivery, null);
  }

  public void checkRowCounts() {
    delivery.checkRowCounts(
        partitions.stream().mapToLong(partition -> partition.statistics().numRows()).sum());
  }
}
