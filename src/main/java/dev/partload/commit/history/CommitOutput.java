package dev.partload.commit.history;

import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.journal.Journal;
import dev.partload.commit.journal.PartitionAction;
import dev.partload.commit.store.CommitFileSystem;
import dev.partload.target.FileOrigins;
import dev.partload.target.Portion;
import dev.partload.target.RunList;
import dev.partload.target.log.OriginsFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one commit wrote.
 *
 * @param files by partition, then by name
 * @param merged by partition, the files whose rows it merged into its own without a record of where
 * @param overwritten the partitions that a statement gave new rows, which may be the old ones
 */
record CommitOutput(
    Map<String, Map<String, OriginsFile.Entry>> files,
    Map<String, List<String>> merged,
    Set<String> overwritten) {
  /** Returns null for a commit that is not this table's, or is not finished. */
  static @Nullable CommitOutput read(TableFolder table, String token) throws IOException {
    CommitFileSystem store = table.store();
    String folder = table.receipt(token);
    if (!store.exists(folder)) {
      folder = table.abandoned() + "/" + token;
      if (!store.exists(folder)) {
        return null;
      }
    }
    CommitOutput output = new CommitOutput(new HashMap<>(), new HashMap<>(), new HashSet<>());
    boolean hasOrigins = store.exists(folder + "/" + OriginsFile.NAME);
    if (hasOrigins) {
      String path = folder + "/" + OriginsFile.NAME;
      OriginsFile.read(path, store.read(path)).forEach(output::add);
    }
    RunList runs = OriginsFile.anyOf(hasOrigins ? List.of() : ReceiptFile.inputs(store, folder));
    for (PartitionAction step : Journal.read(table, folder).steps()) {
      // A compaction can know the origins of only some partitions.
      if (hasOrigins && (step.files().isEmpty() || output.files.containsKey(step.name()))) {
        continue;
      }
      boolean merges = step.action() == PartitionAction.Action.REWRITE;
      FileOrigins origins =
          new FileOrigins(merges ? FileOrigins.Order.REWRITTEN : FileOrigins.Order.UNKNOWN, runs);
      for (String file : step.files()) {
        output.add(new OriginsFile.Entry(step.name(), file, -1, origins));
      }
      if (merges) {
        output.merged.put(step.name(), step.oldEntries());
      } else if (runs.isEmpty() && step.action() != PartitionAction.Action.APPEND) {
        output.overwritten.add(step.name());
      }
    }
    return output;
  }

  /** The data files that got rows of each portion. */
  Map<Portion, List<OriginsFile.Entry>> byPortion(Set<Portion> wanted) {
    Map<Portion, List<OriginsFile.Entry>> found = new HashMap<>();
    for (Map<String, OriginsFile.Entry> ofPartition : files.values()) {
      for (OriginsFile.Entry file : ofPartition.values()) {
        for (FileOrigins.Run run : file.origins().runs()) {
          if (wanted.contains(run.portion())) {
            found.computeIfAbsent(run.portion(), portion -> new ArrayList<>()).add(file);
          }
        }
      }
    }
    return found;
  }

  private void add(OriginsFile.Entry file) {
    files.computeIfAbsent(file.partition(), name -> new HashMap<>()).put(file.file(), file);
  }
}
