package dev.partload.commit.planning;

import dev.partload.catalog.Catalog;
import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.folder.Tokens;
import dev.partload.commit.journal.PartitionAction;
import dev.partload.commit.journal.PriorState;
import dev.partload.commit.journal.StatisticsProperties;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitFileSystem;
import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.Partition;
import dev.partload.table.PartitionNames;
import dev.partload.table.Statistics;
import dev.partload.table.Table;
import dev.partload.target.PartitionChange;
import dev.partload.target.RemovedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks at the catalog and the folders, and turns a change into steps. It changes nothing. */
public final class CommitPlanner {
  private final CommitContext backend;
  private final Catalog catalog;
  private final Table table;
  private final TableFolder folder;
  private final List<PlannedAction> planned = new ArrayList<>();

  private CommitPlanner(CommitContext backend, Catalog catalog, Table table, TableFolder folder) {
    this.backend = backend;
    this.catalog = catalog;
    this.table = table;
    this.folder = folder;
  }

  /** The steps for the change's partitions come first, in their order. */
  public static List<PlannedAction> plan(
      CommitContext backend, Catalog catalog, Table table, TableFolder folder, Change change)
      throws IOException {
    CommitPlanner planner = new CommitPlanner(backend, catalog, table, folder);
    planner.fill(change);
    planner.removeElsewhere(change.mode().removed());
    change.others().plan(planner);
    return planner.planned;
  }

  /** Those of the named partitions that exist. An unpartitioned table is one with an empty name. */
  public static Map<String, Partition> registered(
      Catalog catalog, Table table, Collection<String> names) throws IOException {
    Map<String, Partition> byName = new HashMap<>();
    if (!table.isPartitioned()) {
      byName.put(
          "",
          new Partition(
              List.of(), table.location(), table.storage(), table.bucketing(), table.properties()));
    } else if (!table.isNew() && !names.isEmpty()) {
      for (Partition partition : catalog.partitions(table, names)) {
        byName.put(PartitionNames.name(table.partitionColumns(), partition.values()), partition);
      }
    }
    return byName;
  }

  public Table table() {
    return table;
  }

  /** Adds a step that was planned elsewhere. No other may have its slot. */
  public void add(PlannedAction step) {
    planned.add(step);
  }

  void checkNoneShrinks() throws IOException {
    new ShrinkGuard(backend, table).check(planned);
  }

  void checkUntouchedSince(ReadSnapshot baseline) throws IOException {
    baseline.checkUntouched(backend, table, folder, planned);
  }

  /** Gives this action to each registered partition that matches and has no step yet. */
  public void select(Predicate<List<String>> matches, PartitionAction.Action action)
      throws IOException {
    Set<String> taken = new HashSet<>();
    for (PlannedAction earlier : planned) {
      taken.add(earlier.step().name());
    }
    List<String> names = new ArrayList<>();
    for (String name : allNames()) {
      if (!taken.contains(name) && matches.test(PartitionNames.values(name))) {
        names.add(name);
      }
    }
    Map<String, Partition> registered = registered(catalog, table, names);
    names.retainAll(registered.keySet());
    add(
        names,
        (slot, name) -> {
          Partition partition = Objects.requireNonNull(registered.get(name));
          return step(
              slot,
              action,
              name,
              partition,
              new StagedPartition(partition.values(), partition.storage(), List.of()),
              List.of());
        });
  }

  /** As in Hive, the folder of a managed table's partition moves with its name. */
  public void rename(List<String> fromValues, List<String> toValues) throws IOException {
    String from = name(fromValues);
    String to = name(toValues);
    Map<String, Partition> registered = registered(catalog, table, List.of(from, to));
    Partition partition = registered.get(from);
    if (partition == null) {
      throw new UsageException(
          "The table "
              + table.name()
              + " has no partition "
              + Messages.quote(from)
              + ". SHOW PARTITIONS lists them.");
    }
    PartitionAction.Origin origin =
        new PartitionAction.Origin(
            from, table.external() ? partition.location() : folder.pathOf(partition.location()));
    String target = table.external() ? origin.folder() : folder.path() + "/" + to;
    if (registered.containsKey(to) || (!table.external() && backend.store().exists(target))) {
      throw new UsageException(
          "The table "
              + table.name()
              + " already has a partition or a folder "
              + Messages.quote(to)
              + ". Choose another name, or drop it first, which deletes its rows.");
    }
    catalog.checkStorable(table, List.of(toValues));
    Statistics figures = StatisticsProperties.read(partition.properties());
    PartitionAction step =
        new PartitionAction(
            planned.size(),
            PartitionAction.Action.RENAME,
            to,
            target,
            partition.storage(),
            figures,
            List.of(),
            List.of(),
            List.of(),
            origin,
            new PriorState(null, Statistics.NONE, List.of()),
            null);
    String location = table.external() ? partition.location() : folder.locationOf(target);
    planned.add(
        new PlannedAction(
            step,
            partition,
            false,
            List.of(),
            new PartitionChange(to, location, Statistics.NONE, figures, null, false)));
  }

  private interface StepMaker {
    PlannedAction make(int slot, String name) throws IOException;
  }

  private void add(List<String> names, StepMaker maker) throws IOException {
    int first = planned.size();
    List<Integer> slots = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      slots.add(first + i);
    }
    planned.addAll(backend.map(slots, slot -> maker.make(slot, names.get(slot - first))));
  }

  private void fill(Change change) throws IOException {
    List<String> names = new ArrayList<>();
    for (StagedPartition partition : change.partitions()) {
      names.add(name(partition.values()));
    }
    Map<String, Partition> registered = registered(catalog, table, names);
    if (change.mode().isAppend() && table.isPartitioned() && !registered.isEmpty()) {
      catalog.checkAppendable(table, registered.keySet());
    }
    PartitionAction.Action overwrite =
        table.isPartitioned() ? PartitionAction.Action.SWAP : PartitionAction.Action.REFILL;
    PartitionAction.Action action =
        change.mode().isAppend() ? PartitionAction.Action.APPEND : overwrite;
    add(
        names,
        (slot, name) -> {
          List<RemovedFile> removed = change.mode().removed().getOrDefault(name, List.of());
          StagedPartition staged = change.partitions().get(slot);
          return removed.isEmpty()
              ? step(slot, action, name, registered.get(name), staged, change.imports())
              : rewrite(slot, name, registered.get(name), staged, removed);
        });
  }

  /** Plans a rewrite's removals from the partitions that it does not write to. */
  private void removeElsewhere(Map<String, List<RemovedFile>> removed) throws IOException {
    Set<String> names = new TreeSet<>(removed.keySet());
    names.removeIf(name -> removed.getOrDefault(name, List.of()).isEmpty());
    planned.forEach(earlier -> names.remove(earlier.step().name()));
    Map<String, Partition> registered = registered(catalog, table, names);
    add(
        List.copyOf(names),
        (slot, name) ->
            rewrite(slot, name, registered.get(name), null, removed.getOrDefault(name, List.of())));
  }

  private PlannedAction rewrite(
      int slot,
      String name,
      @Nullable Partition registered,
      @Nullable StagedPartition staged,
      List<RemovedFile> files)
      throws IOException {
    if (registered == null || !backend.store().exists(folder.pathOf(registered.location()))) {
      throw FileRemoval.gone(table, name, files.get(0));
    }
    String path = folder.pathOf(registered.location());
    List<CommitFileSystem.Entry> listing = backend.store().list(path);
    Statistics before =
        StatisticsProperties.of(listing, StatisticsProperties.read(registered.properties()));
    FileRemoval removal = FileRemoval.of(table, name, files, listing, before);
    boolean drains = staged == null && removal.kept().numFiles() == 0 && table.isPartitioned();
    StagedPartition fresh =
        staged == null
            ? new StagedPartition(registered.values(), registered.storage(), List.of())
            : staged;
    Statistics total = Statistics.sum(removal.kept(), fresh.statistics());
    PartitionAction step =
        new PartitionAction(
            slot,
            drains ? PartitionAction.Action.DRAIN : PartitionAction.Action.REWRITE,
            name,
            path,
            fresh.storage(),
            total,
            fresh.files().stream().map(StagedFile::name).toList(),
            removal.entries(),
            List.of(),
            null,
            new PriorState(registered, before, removal.entries()),
            null);
    return new PlannedAction(
        step,
        registered,
        true,
        listing,
        new PartitionChange(
            name, folder.locationOf(path), fresh.statistics(), total, removal.removed(), drains));
  }

  private PlannedAction step(
      int slot,
      PartitionAction.Action action,
      String name,
      @Nullable Partition registered,
      StagedPartition staged,
      List<PartitionAction.Import> imports)
      throws IOException {
    if (action == PartitionAction.Action.UNREGISTER && registered != null) {
      PartitionAction step =
          new PartitionAction(
              slot,
              action,
              name,
              folder.path(),
              staged.storage(),
              Statistics.NONE,
              List.of(),
              List.of(),
              List.of(),
              null,
              new PriorState(
                  registered, StatisticsProperties.read(registered.properties()), List.of()),
              null);
      return new PlannedAction(
          step,
          registered,
          false,
          List.of(),
          new PartitionChange(
              name, registered.location(), Statistics.NONE, Statistics.NONE, null, true));
    }
    String path =
        registered == null ? folder.path() + "/" + name : folder.pathOf(registered.location());
    Statistics recorded =
        registered == null
            ? StatisticsProperties.UNKNOWN
            : StatisticsProperties.read(registered.properties());
    boolean present = backend.store().exists(path);
    boolean append = action == PartitionAction.Action.APPEND;
    boolean namesMayBeTaken =
        staged.files().stream().anyMatch(file -> Tokens.in(file.name()) == null);
    boolean recordWillDo =
        present
            && append
            && !namesMayBeTaken
            && recorded.numFiles() > 0
            && recorded.totalSize() >= 0;
    List<CommitFileSystem.Entry> listing =
        present && !recordWillDo ? backend.store().list(path) : List.of();
    Statistics before = recordWillDo ? recorded : StatisticsProperties.of(listing, recorded);
    Statistics written = staged.statistics();
    Statistics total = append ? Statistics.sum(before, written) : written;
    List<String> files = new ArrayList<>();
    for (StagedFile file : staged.files()) {
      files.add(file.name());
    }
    List<String> oldEntries = action == PartitionAction.Action.REFILL ? data(listing) : List.of();
    List<String> found = listing.stream().map(CommitFileSystem.Entry::name).toList();
    PriorState prior =
        new PriorState(
            append && registered != null ? registered.withProperties(Map.of()) : registered,
            before,
            action == PartitionAction.Action.REFILL
                ? oldEntries
                : !append || namesMayBeTaken ? found : List.of());
    PartitionAction step =
        new PartitionAction(
            slot,
            action,
            name,
            path,
            staged.storage(),
            total,
            files,
            oldEntries,
            imports,
            null,
            prior,
            null);
    Statistics replaced = append || before.numFiles() == 0 ? null : before;
    return new PlannedAction(
        step,
        registered,
        present,
        listing,
        new PartitionChange(
            name, folder.locationOf(path), written, total, replaced, action.drops()));
  }

  /** What readers see, and the checksum files that Hadoop keeps beside it on a local disk. */
  private static List<String> data(List<CommitFileSystem.Entry> listing) {
    List<String> names = new ArrayList<>();
    for (CommitFileSystem.Entry entry : listing) {
      if (!Locations.isHidden(entry.name()) || entry.name().endsWith(".crc")) {
        names.add(entry.name());
      }
    }
    return names;
  }

  private List<String> allNames() throws IOException {
    if (!table.isPartitioned()) {
      return List.of("");
    }
    return table.isNew() ? List.of() : catalog.partitionNames(table);
  }

  private String name(List<String> values) {
    return PartitionNames.name(table.partitionColumns(), values);
  }
}
