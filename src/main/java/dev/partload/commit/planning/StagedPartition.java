package dev.partload.commit.planning;

import dev.partload.table.Statistics;
import dev.partload.table.Storage;
import java.util.List;

/**
 * The new files of a partition. With none, the partition is made, or emptied by an overwrite.
 *
 * @param values as the catalog holds them; none for an unpartitioned table
 * @param storage what the files were written as
 */
public record StagedPartition(List<String> values, Storage storage, List<StagedFile> files) {
  Statistics statistics() {
    Statistics sum = Statistics.NONE;
    for (StagedFile file : files) {
      sum = Statistics.sum(sum, file.statistics());
    }
    return sum;
  }
}
