package dev.partload.target;

import dev.partload.format.FileMetrics;
import dev.partload.plan.PartitionKey;
import dev.partload.table.Statistics;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A whole and synced file that a reducer wrote.
 *
 * @param slot the bucket, if the sink has buckets
 * @param metrics null in a dry run, which only counts the rows that a file would have
 */
public record WrittenFile(
    Path path,
    PartitionKey partition,
    int slot,
    String extension,
    long rows,
    long length,
    boolean isInSinksOrder,
    @Nullable FileMetrics metrics)
    implements Serializable {
  public Statistics statistics() {
    return metrics == null
        ? new Statistics(0, rows, 0, 0)
        : new Statistics(1, rows, length, metrics.rawDataSize());
  }
}
