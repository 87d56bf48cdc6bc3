package dev.partload.commit.undo;

import dev.partload.catalog.Catalog;
import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.journal.Journal;
import dev.partload.commit.journal.KeptFolders;
import dev.partload.commit.journal.PartitionAction;
import dev.partload.commit.journal.PriorState;
import dev.partload.commit.journal.SchemaCompatibility;
import dev.partload.commit.journal.StatisticsProperties;
import dev.partload.commit.planning.CommitPlanner;
import dev.partload.commit.planning.PlannedAction;
import dev.partload.commit.publish.FilePublisher;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitFileSystem;
import dev.partload.commit.store.MaskedNames;
import dev.partload.io.BadInputException;
import dev.partload.io.Locations;
import dev.partload.table.Partition;
import dev.partload.table.PartitionNames;
import dev.partload.table.Statistics;
import dev.partload.table.Table;
import dev.partload.target.PartitionChange;
import dev.partload.target.log.HistoryEntry;
import dev.partload.target.log.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns each step of a commit into its opposite. The receipts have shown no obstacle by then, so it
 * looks for what other programs have done to the partitions.
 */
public final class UndoPlanner {
  private final CommitContext backend;
  private final CommitFileSystem store;
  private final Catalog catalog;
  private final TableFolder folder;
  private final Receipt receipt;
  private final Journal plan;
  private final KeptFolders kept;

  public UndoPlanner(
      CommitContext backend, Catalog catalog, TableFolder folder, Receipt receipt, Journal plan)
      throws IOException {
    this.backend = backend;
    this.store = backend.store();
    this.catalog = catalog;
    this.folder = folder;
    this.receipt = receipt;
    this.plan = plan;
    this.kept = new KeptFolders(folder, plan.token());
  }

  public void plan(CommitPlanner planner) throws IOException {
    Table table = planner.table();
    List<PartitionAction> steps = new ArrayList<>();
    for (PartitionAction step : plan.steps()) {
      if (step.origin() == null) {
        steps.add(step);
      } else {
        planner.rename(
            PartitionNames.values(step.name()), PartitionNames.values(step.registeredName()));
      }
    }
    Map<String, Partition> registered =
        CommitPlanner.registered(
            catalog, table, steps.stream().map(PartitionAction::name).toList());
    for (Optional<PlannedAction> opposite :
        backend.map(steps, step -> opposite(table, step, registered.get(step.name())))) {
      opposite.ifPresent(planner::add);
    }
  }

  /** It has the slot of the step that it takes back. */
  private Optional<PlannedAction> opposite(
      Table table, PartitionAction step, @Nullable Partition current) throws IOException {
    PriorState before = step.before();
    Partition earlier = before == null ? null : before.partition();
    boolean unregistered = step.action() == PartitionAction.Action.UNREGISTER;
    String path =
        unregistered ? folder.pathOf(Objects.requireNonNull(earlier).location()) : step.folder();
    if (current == null && step.onlyAdds() && (receipt.partial() || step.files().isEmpty())) {
      return Optional.empty();
    }
    checkDefinition(step, current, path);
    boolean present = store.exists(path);
    List<CommitFileSystem.Entry> listing = present ? store.list(path) : List.of();
    Map<String, CommitFileSystem.Entry> staying = new HashMap<>();
    listing.forEach(entry -> staying.put(entry.name(), entry));
    List<String> out = takeOut(step, staying);
    List<CommitFileSystem.Entry> afterwards = new ArrayList<>(staying.values());
    boolean othersStay = !staying.keySet().stream().allMatch(Locations::isHidden);
    if (othersStay && step.isWhole() && !step.onlyAdds() && !unregistered) {
      throw refusal(step, "has files that another program wrote since");
    }
    List<PartitionAction.Import> back =
        step.action() == PartitionAction.Action.APPEND || before == null
            ? List.of()
            : bringBack(step, before, staying.keySet(), afterwards);
    Statistics now =
        StatisticsProperties.of(
            listing,
            current == null
                ? StatisticsProperties.UNKNOWN
                : StatisticsProperties.read(current.properties()));
    Statistics total = StatisticsProperties.of(afterwards, expected(step, now));
    if (earlier == null && back.stream().anyMatch(file -> !Locations.isHidden(file.name()))) {
      throw refusal(
          step,
          "was not registered when its files were replaced. They are kept in "
              + kept.of(step).get(0));
    }
    // A partition that was there only for the rows of loads that are all undone goes too.
    boolean stoodEmpty = earlier != null && before != null && before.statistics().numFiles() == 0;
    boolean drains =
        table.isPartitioned()
            && total.numFiles() == 0
            && (earlier == null || (!step.isWhole() && !stoodEmpty));
    Partition restored =
        Objects.requireNonNull(
            current == null || (step.isWhole() && earlier != null) ? earlier : current);
    Statistics leaving = figures(listing, out, othersStay ? gain(step) : now);
    PartitionAction opposite =
        new PartitionAction(
            step.slot(),
            drains ? PartitionAction.Action.DRAIN : PartitionAction.Action.RESTORE,
            step.name(),
            path,
            restored.storage(),
            total,
            drains ? List.of() : back.stream().map(PartitionAction.Import::name).toList(),
            out,
            drains ? List.of() : back,
            null,
            new PriorState(current, now, out),
            drains ? null : restored);
    Statistics returning =
        unregistered
            ? total
            : StatisticsProperties.of(
                afterwards.subList(staying.size(), afterwards.size()),
                othersStay ? StatisticsProperties.UNKNOWN : total);
    return Optional.of(
        new PlannedAction(
            opposite,
            current,
            present,
            listing,
            new PartitionChange(
                step.name(),
                folder.locationOf(path),
                returning,
                total,
                out.isEmpty() ? null : leaving,
                drains)));
  }

  private void checkDefinition(PartitionAction step, @Nullable Partition current, String path) {
    if (current == null) {
      // Where the step only took files out, the undo of an earlier load may have drained the rest.
      if (!step.files().isEmpty() || (step.isWhole() && !step.action().drops())) {
        throw refusal(step, "was dropped since");
      }
    } else if (!folder.pathOf(current.location()).equals(path)) {
      throw refusal(step, "has got another location since");
    } else if (step.action() == PartitionAction.Action.REWRITE
        && !SchemaCompatibility.same(current.storage(), step.storage())) {
      throw refusal(step, "has got another format since");
    }
  }

  /** Takes the step's files from among those in the folder, and returns their names. */
  private List<String> takeOut(PartitionAction step, Map<String, CommitFileSystem.Entry> found) {
    PriorState before = step.before();
    Set<String> taken =
        new HashSet<>(
            step.action() == PartitionAction.Action.APPEND && before != null
                ? before.entries()
                : List.of());
    List<String> names = new ArrayList<>();
    for (String own : step.files()) {
      String name = own;
      for (int copy = 1; !taken.add(name); copy++) {
        name = FilePublisher.copyName(own, copy);
      }
      if (found.remove(name) != null) {
        names.add(name);
      } else if (!receipt.partial()) {
        throw refusal(
            step,
            "has lost the file " + name + " to another program, which may have rewritten its rows");
      }
    }
    return names;
  }

  /** The kept files under their own names. Each is also added to the listing. */
  private List<PartitionAction.Import> bringBack(
      PartitionAction step,
      PriorState before,
      Set<String> staying,
      List<CommitFileSystem.Entry> listing)
      throws IOException {
    Set<String> missing = new HashSet<>(before.entries());
    Map<String, String> ownNames = new HashMap<>();
    missing.forEach(name -> ownNames.put(MaskedNames.mask(name, missing), name));
    List<PartitionAction.Import> files = new ArrayList<>();
    for (String place : kept.of(step)) {
      for (CommitFileSystem.Entry entry : store.list(place)) {
        String name = ownNames.getOrDefault(entry.name(), MaskedNames.unmask(entry.name()));
        missing.remove(name);
        if (!staying.contains(name)) {
          files.add(
              new PartitionAction.Import(
                  place + "/" + entry.name(), name, entry.length(), entry.modified()));
          listing.add(
              new CommitFileSystem.Entry(name, entry.folder(), entry.length(), entry.modified()));
        } else if (!Locations.isHidden(name)) {
          throw refusal(step, "has another file called " + name + " now");
        }
      }
    }
    if (!missing.stream().allMatch(Locations::isHidden)) {
      throw refusal(step, "had files that are no longer kept");
    }
    return files;
  }

  /** The statistics afterwards. They are believed only if the files and bytes come out right. */
  private static Statistics expected(PartitionAction step, Statistics now) {
    PriorState before = step.before();
    if (before == null) {
      return StatisticsProperties.UNKNOWN;
    }
    return (step.isWhole() && !step.onlyAdds()) || now.equals(step.total())
        ? before.statistics()
        : StatisticsProperties.difference(Statistics.sum(now, before.statistics()), step.total());
  }

  /** What an append added. */
  private static Statistics gain(PartitionAction step) {
    PriorState before = step.before();
    return before == null
        ? StatisticsProperties.UNKNOWN
        : StatisticsProperties.difference(step.total(), before.statistics());
  }

  private static Statistics figures(
      List<CommitFileSystem.Entry> listing, List<String> names, Statistics recorded) {
    Set<String> wanted = new HashSet<>(names);
    return StatisticsProperties.of(
        listing.stream().filter(entry -> wanted.contains(entry.name())).toList(), recorded);
  }

  private BadInputException refusal(PartitionAction step, String what) {
    return HistoryEntry.refusal(
        receipt,
        (step.name().isEmpty() ? "the table " : "the partition " + step.name() + " ") + what);
  }
}
