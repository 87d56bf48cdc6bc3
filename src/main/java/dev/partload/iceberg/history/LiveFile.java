package dev.partload.iceberg.history;

import java.util.Set;
import org.apache.iceberg.DataFile;

/**
 * A data file of a snapshot.
 *
 * @param deletes the locations of the delete files that may apply to it
 */
public record LiveFile(DataFile data, String partition, Set<String> deletes) {
  public String name() {
    return Ledger.nameOf(data.location());
  }

  public CommitFiles.Item item() {
    return new CommitFiles.Item(partition, data.location());
  }
}
