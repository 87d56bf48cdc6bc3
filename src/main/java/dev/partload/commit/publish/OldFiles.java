package dev.partload.commit.publish;

import dev.partload.commit.folder.Tokens;
import dev.partload.commit.journal.PartitionAction;
import dev.partload.commit.journal.TransactionFolder;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitFileSystem;
import dev.partload.commit.store.MaskedNames;
import dev.partload.io.Locations;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.jspecify.annotations.Nullable;

/** Moves what a load replaces out of the table, to under the baton and under masked names. */
final class OldFiles {
  private final CommitContext backend;
  private final CommitFileSystem store;
  private final TransactionFolder txn;

  OldFiles(CommitContext backend, TransactionFolder txn) {
    this.backend = backend;
    this.store = backend.store();
    this.txn = txn;
  }

  /** An earlier try may have ended between taking a folder out and masking it. */
  void maskWhatIsOut() throws IOException {
    backend.forEach(store.namesIfPresent(txn.old()), name -> mask(txn.old() + "/" + name));
  }

  void mask(@Nullable String folder) {
    if (folder != null) {
      MaskedNames.maskAllIn(backend, folder);
    }
  }

  /**
   * A partition goes whole. Its only file can go ahead of it, and is masked by that move.
   *
   * @return where the folder now is, if its files are still to be masked
   */
  @Nullable String takeOutFolder(PartitionAction step) throws IOException {
    String folder = step.folder();
    String old = txn.old(step);
    List<String> names = store.isPlainFolder(folder) ? store.names(folder) : List.of();
    try {
      if (names.size() != 1 || store.isPlainFolder(folder + "/" + names.get(0))) {
        store.move(folder, old);
        return old;
      }
      makeUnlessThere(old, folder);
      store.move(
          folder + "/" + names.get(0), old + "/" + MaskedNames.mask(names.get(0), List.of()));
      store.move(folder, txn.fresh() + "/emptied-" + Tokens.next());
      return null;
    } catch (FileAlreadyExistsException emptiedOrMadeAgainByTheMetastore) {
      String another = old + "-" + Tokens.next();
      store.move(folder, another);
      return another;
    }
  }

  /**
   * For a folder that must stay.
   *
   * @param waiting the new files that are not in it yet. The others can have an old one's name
   */
  void takeOutEntries(PartitionAction step, Set<String> waiting) throws IOException {
    if (step.oldEntries().isEmpty()) {
      return;
    }
    String old = txn.old(step);
    // An undo makes a drained partition's folder again after this one.
    boolean drains = step.action() == PartitionAction.Action.DRAIN && store.exists(step.folder());
    makeUnlessThere(old, drains ? step.folder() : txn.old());
    Set<String> entries = new HashSet<>(step.oldEntries());
    Set<String> published = new HashSet<>(step.files());
    published.removeAll(waiting);
    Set<String> out = new HashSet<>(store.names(old));
    for (String name : step.oldEntries()) {
      String masked = MaskedNames.mask(name, entries);
      String path = step.folder() + "/" + name;
      CommitFileSystem.Entry entry =
          published.contains(name) || out.contains(masked) ? null : store.status(path);
      if (entry != null) {
        store.move(path, old + "/" + masked);
        mask(entry.folder() ? old + "/" + masked : null);
      }
    }
  }

  /** Another engine may have added a file since the step was planned. */
  void takeOutIfEmpty(PartitionAction step) throws IOException {
    if (store.exists(step.folder())
        && store.names(step.folder()).stream().allMatch(Locations::isHidden)) {
      store.move(step.folder(), txn.fresh() + "/emptied-" + Tokens.next());
    }
  }

  private void makeUnlessThere(String folder, String model) throws IOException {
    try {
      store.makeSuccessor(folder, store.access(model));
    } catch (FileAlreadyExistsException e) {
      // An earlier try made it.
    }
  }
}
