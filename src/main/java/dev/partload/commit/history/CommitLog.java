package dev.partload.commit.history;

import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.folder.Tokens;
import dev.partload.commit.journal.Journal;
import dev.partload.commit.journal.KeptFolders;
import dev.partload.commit.journal.PartitionAction;
import dev.partload.commit.journal.PriorState;
import dev.partload.commit.journal.SchemaCompatibility;
import dev.partload.commit.planning.Change;
import dev.partload.commit.planning.ReadSnapshot;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.Disposal;
import dev.partload.table.Table;
import dev.partload.target.LoadedFile;
import dev.partload.target.log.HistoryEntry;
import dev.partload.target.log.Receipt;
import dev.partload.target.log.Sequels;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All of a table's finished and abandoned commits. Only under the lock is that the whole truth. */
public final class CommitLog {
  private final CommitContext backend;
  private final TableFolder table;
  private final List<Receipt> newestFirst;

  /** Without those that only noted skipped files. */
  private final List<Receipt> changes;

  public CommitLog(CommitContext backend, TableFolder table) throws IOException {
    this.backend = backend;
    this.table = table;
    List<String> folders = new ArrayList<>(ReadSnapshot.receipts(backend, table));
    newestFirst =
        new ArrayList<>(backend.map(folders, folder -> ReceiptFile.read(backend.store(), folder)));
    // Tokens tell when loads started, which need not be the order in which they committed.
    newestFirst.sort(Comparator.comparing(Receipt::time).thenComparing(Receipt::token).reversed());
    changes =
        newestFirst.stream().filter(receipt -> !receipt.operation().equals(Receipt.SKIP)).toList();
  }

  /** The commit with this token, or else the last with this id. */
  public Optional<Receipt> find(String idOrToken) {
    return changes.stream()
        .filter(receipt -> receipt.token().equals(idOrToken))
        .findFirst()
        .or(
            () ->
                changes.stream().filter(receipt -> receipt.loadId().equals(idOrToken)).findFirst());
  }

  public Journal journal(Receipt receipt) throws IOException {
    return Journal.read(table, folder(receipt));
  }

  /** All changes, newest first. */
  public List<HistoryEntry> entries(Table definition) throws IOException {
    return entries(definition, changes);
  }

  public HistoryEntry entry(Table definition, Receipt receipt) throws IOException {
    List<HistoryEntry> entries =
        entries(definition, changes.subList(0, changes.indexOf(receipt) + 1));
    return entries.get(entries.size() - 1);
  }

  /** The shards of the index as they would be had this commit never been made. */
  public Map<String, byte[]> indexWithout(String token) throws IOException {
    Set<String> undone = new HashSet<>(Set.of(token));
    Deque<Receipt> oldestFirst = new ArrayDeque<>();
    for (Receipt receipt : newestFirst) {
      if (receipt.operation().equals(Receipt.UNDO)) {
        if (!receipt.partial()) {
          undone.add(journal(receipt).undoes());
        }
      } else if (!undone.contains(receipt.token()) && (!receipt.partial() || leftFiles(receipt))) {
        if (receipt.operation().equals(Change.TRUNCATE)) {
          break;
        }
        oldestFirst.push(receipt);
      }
    }
    ReceiptIndex index = new ReceiptIndex(backend, table);
    index.clear();
    for (Receipt receipt : oldestFirst) {
      // Its notes on files that have an undone load's text stay: ReceiptHistory passes over them.
      index.add(
          inputs(receipt),
          receipt.loadId().equals(receipt.token()) ? null : receipt.loadId(),
          receipt.token());
    }
    return index.changedShards();
  }

  /** A table's properties once this commit is undone. What a later load was read by stays. */
  public Map<String, String> propertiesWithout(String token, Map<String, String> properties)
      throws IOException {
    Set<String> undone = new HashSet<>(Set.of(token));
    Map<String, String> rest = properties;
    boolean isAmongThem = false;
    for (Receipt receipt : changes) {
      if (undone.contains(receipt.token())) {
        rest = ReceiptFile.lesson(backend.store(), folder(receipt)).forgottenIn(rest);
        isAmongThem |= receipt.token().equals(token);
      } else if (receipt.operation().equals(Receipt.UNDO) && !receipt.partial()) {
        undone.add(journal(receipt).undoes());
      } else if (receipt.inputs() > 0) {
        break;
      }
    }
    return isAmongThem ? rest : properties;
  }

  /** A load that was abandoned before any file had moved is not in the index. */
  private boolean leftFiles(Receipt receipt) throws IOException {
    FileLineage lineage = new FileLineage(table);
    for (PartitionAction step : journal(receipt).steps()) {
      for (String file : step.files()) {
        if (lineage.of(step.folder(), file) != FileLineage.Fate.GONE) {
          return true;
        }
      }
    }
    return false;
  }

  private List<HistoryEntry> entries(Table definition, List<Receipt> receipts) throws IOException {
    Map<String, Receipt> byToken = new HashMap<>();
    newestFirst.forEach(receipt -> byToken.put(receipt.token(), receipt));
    Map<String, Receipt> undoneBy = new HashMap<>();
    LaterChanges later = new LaterChanges();
    Sequels sequels = new Sequels();
    List<HistoryEntry> entries = new ArrayList<>();
    for (Receipt receipt : receipts) {

      Journal plan = journal(receipt);
      List<LoadedFile> inputs = inputs(receipt).stream().filter(LoadedFile::wasRead).toList();
      Receipt undo = undoneBy.get(receipt.token());
      String obstacle;
      if (plan.undoes() != null) {
        obstacle = HistoryEntry.IS_AN_UNDO;
        if (!receipt.partial()) {
          undoneBy.put(plan.undoes(), receipt);
        }
      } else if (undo != null) {
        obstacle = HistoryEntry.WAS_UNDONE;
      } else {
        obstacle = obstacle(definition, receipt, plan, later, sequels);
        later.add(receipt, plan);
        sequels.add(receipt, inputs);
      }
      List<String> partitions =
          plan.steps().stream().map(PartitionAction::name).filter(name -> !name.isEmpty()).toList();
      entries.add(
          new HistoryEntry(
              receipt, inputs, partitions, byToken.get(plan.undoes()), undo, obstacle));
    }
    return entries;
  }

  private @Nullable String obstacle(
      Table definition, Receipt receipt, Journal plan, LaterChanges later, Sequels sequels)
      throws IOException {
    if (!plan.identity().equals(definition.identity())) {
      return "it was made to another table over the same folder";
    }
    boolean onlyAppends =
        plan.steps().stream().allMatch(step -> step.action() == PartitionAction.Action.APPEND);
    if (receipt.partial() && !onlyAppends) {
      return "it was abandoned, and replaced only some of its partitions";
    }
    boolean tookFilesOut = false;
    for (PartitionAction step : plan.steps()) {
      PriorState before = step.before();
      if (before == null
          && (step.action() != PartitionAction.Action.APPEND
              || !step.files().stream().allMatch(file -> plan.token().equals(Tokens.in(file))))) {
        return "the partload that made it kept no record of what was there before";
      }
      tookFilesOut |=
          before != null
              && step.action() != PartitionAction.Action.APPEND
              && !before.entries().isEmpty();
    }
    if (tookFilesOut && plan.disposal() == Disposal.PURGE) {
      return "the data that it took out was purged";
    }
    if (tookFilesOut && !backend.store().exists(KeptFolders.root(table, plan.token()))) {
      return "the data that it took out is no longer kept (" + Disposal.RETENTION + ")";
    }
    for (PartitionAction step : plan.steps()) {
      Receipt other = later.inTheWayOf(step);
      if (other != null) {
        return HistoryEntry.changedBy(other, step.name());
      }
    }
    String sequel =
        sequels.obstacle(
            receipt, plan.steps().stream().anyMatch(step -> step.isWhole() && !step.onlyAdds()));
    if (sequel != null) {
      return sequel;
    }
    boolean restores =
        plan.steps().stream().anyMatch(step -> step.action() == PartitionAction.Action.UNREGISTER)
            || tookFilesOut;
    if (restores
        && !SchemaCompatibility.stillFits(Objects.requireNonNull(plan.layout()), definition)) {
      return "the table's columns, format or buckets were altered since, so the old files would be misread. Alter them back first";
    }
    return null;
  }

  private List<LoadedFile> inputs(Receipt receipt) throws IOException {
    return receipt.inputs() == 0 ? List.of() : ReceiptFile.inputs(backend.store(), folder(receipt));
  }

  private String folder(Receipt receipt) {
    return receipt.partial()
        ? table.abandoned() + "/" + receipt.token()
        : table.receipt(receipt.token());
  }
}
