package dev.partload.commit.planning;

import dev.partload.commit.journal.StatisticsProperties;
import dev.partload.commit.store.CommitErrors;
import dev.partload.commit.store.CommitFileSystem;
import dev.partload.io.Messages;
import dev.partload.io.SystemFailureException;
import dev.partload.table.Statistics;
import dev.partload.table.Table;
import dev.partload.target.RemovedFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The files that a rewrite takes out of one partition, set against what its folder holds.
 *
 * @param entries their names, with those of the checksum files that Hadoop keeps beside them
 * @param kept the statistics of the files that stay
 */
record FileRemoval(List<String> entries, Statistics removed, Statistics kept) {
  /** Fails if one of the files has gone. */
  static FileRemoval of(
      Table table,
      String partition,
      List<RemovedFile> files,
      List<CommitFileSystem.Entry> listing,
      Statistics before) {
    Map<String, CommitFileSystem.Entry> others = new HashMap<>();
    listing.forEach(entry -> others.put(entry.name(), entry));
    List<String> entries = new ArrayList<>();
    Statistics removed = Statistics.NONE;
    for (RemovedFile file : files) {
      CommitFileSystem.Entry found = others.remove(file.name());
      if (found == null
          || (!found.folder() && file.length() >= 0 && file.length() != found.length())) {
        throw gone(table, partition, file);
      }
      entries.add(file.name());
      String checksums = "." + file.name() + ".crc";
      if (others.remove(checksums) != null) {
        entries.add(checksums);
      }
      removed =
          Statistics.sum(
              removed, new Statistics(1, file.rows(), found.folder() ? 0 : found.length(), -1));
    }
    if (removed.numFiles() == before.numFiles()) {
      return new FileRemoval(entries, before, Statistics.NONE);
    }
    return new FileRemoval(entries, removed, StatisticsProperties.difference(before, removed));
  }

  static SystemFailureException gone(Table table, String partition, RemovedFile file) {
    String path = partition.isEmpty() ? file.name() : partition + "/" + file.name();
    return CommitErrors.changed(table, "lost its file " + Messages.printable(path));
  }
}
