package dev.partload.iceberg;

import dev.partload.iceberg.files.IcebergSinks;
import dev.partload.iceberg.history.LiveFile;
import dev.partload.iceberg.history.TableVersion;
import dev.partload.plan.PartitionScheme;
import dev.partload.table.Statistics;
import dev.partload.target.PartitionChange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Adds up what a commit does to each partition. */
final class PartitionTally {
  private static final Statistics UNKNOWN = new Statistics(-1, -1, -1, -1);

  private final TableVersion base;
  private final Map<String, Statistics> written = new LinkedHashMap<>();
  private final Map<String, Statistics> replaced = new TreeMap<>();
  private final Set<String> removed = new HashSet<>();

  PartitionTally(TableVersion base) {
    this.base = base;
  }

  void touch(String partition) {
    written.putIfAbsent(partition, Statistics.NONE);
  }

  void add(String partition, Statistics file) {
    written.merge(partition, file, Statistics::sum);
  }

  void remove(LiveFile file) {
    replaced.merge(file.partition(), statisticsOf(file), Statistics::sum);
    removed.add(file.data().location());
  }

  /** An append does not read the table's manifests, and so does not know the totals. */
  List<PartitionChange> changes(PartitionScheme scheme) throws IOException {
    boolean knowsTotals = !removed.isEmpty() || base.snapshotId() < 0;
    Map<String, Statistics> totals = new HashMap<>(written);
    for (LiveFile file : removed.isEmpty() ? List.<LiveFile>of() : base.files()) {
      if (!removed.contains(file.data().location())) {
        totals.merge(file.partition(), statisticsOf(file), Statistics::sum);
      }
    }
    Set<String> names = new LinkedHashSet<>(written.keySet());
    names.addAll(replaced.keySet());
    String data = IcebergSinks.dataLocation(base.table());
    List<PartitionChange> changes = new ArrayList<>();
    for (String name : names) {
      changes.add(
          new PartitionChange(
              name,
              name.isEmpty() ? data : data + "/" + scheme.folderOf(name),
              written.getOrDefault(name, Statistics.NONE),
              knowsTotals ? totals.getOrDefault(name, Statistics.NONE) : UNKNOWN,
              replaced.get(name),
              !name.isEmpty() && !totals.containsKey(name)));
    }
    return changes;
  }

  /** Delete files leave the number of rows open. */
  static Statistics statisticsOf(LiveFile file) {
    return new Statistics(
        1,
        file.deletes().isEmpty() ? file.data().recordCount() : -1,
        file.data().fileSizeInBytes(),
        -1);
  }
}
