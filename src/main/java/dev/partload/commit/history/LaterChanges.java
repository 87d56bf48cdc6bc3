package dev.partload.commit.history;

import dev.partload.commit.journal.Journal;
import dev.partload.commit.journal.PartitionAction;
import dev.partload.target.log.Receipt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What commits have done, as it bears on the undoing of an earlier one. They are added newest
 * first, so the one that is named is the first to undo.
 */
final class LaterChanges {
  private final Map<String, Receipt> anyChange = new HashMap<>();
  private final Map<String, Receipt> anyRemoval = new HashMap<>();
  private final Map<String, Receipt> wholePartition = new HashMap<>();
  private final Map<String, Receipt> removedFiles = new HashMap<>();

  void add(Receipt receipt, Journal plan) {
    for (PartitionAction step : plan.steps()) {
      for (String name : List.of(step.name(), step.registeredName())) {
        anyChange.putIfAbsent(name, receipt);
        if (step.action() != PartitionAction.Action.APPEND) {
          anyRemoval.putIfAbsent(name, receipt);
        }
        if (step.isWhole()) {
          wholePartition.putIfAbsent(name, receipt);
        }
      }
      if (!step.isWhole()) {
        step.oldEntries()
            .forEach(file -> removedFiles.putIfAbsent(step.name() + "/" + file, receipt));
      }
    }
  }

  /** The later commit that stands in the way of undoing this step, if there is one. */
  @Nullable Receipt inTheWayOf(PartitionAction step) {
    if (step.isWhole() && !step.onlyAdds()) {
      // Later rows may be the very ones that would come back, loaded again to mend the loss.
      return anyChange.getOrDefault(step.name(), anyChange.get(step.registeredName()));
    }
    if (step.action() == PartitionAction.Action.REWRITE) {
      return anyRemoval.get(step.name());
    }
    Receipt later = wholePartition.get(step.name());
    for (String file : step.files()) {
      later = later != null ? later : removedFiles.get(step.name() + "/" + file);
    }
    return later;
  }
}
