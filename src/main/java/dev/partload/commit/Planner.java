package dev.partload.commit;

import dev.partload.catalog.Catalog;
import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.Partition;
import dev.partload.table.PartitionNames;
import dev.partload.table.Statistics;
import dev.partload.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks at the catalog and the folders, and turns a change into steps. It changes nothing. */
final class Planner {
  private final Backend backend;
  private final Catalog catalog;
  private final Table table;
  private final TableFolder folder;
  private final List<Planned> planned = new ArrayList<>();

  private Planner(Backend backend, Catalog catalog, Table table, TableFolder folder) {
    this.backend = backend;
    this.catalog = catalog;
    this.table = table;
    this.folder = folder;
  }

  /** The steps for the change's partitions come first, in their order. */
  static List<Planned> plan(
      Backend backend, Catalog catalog, Table table, TableFolder folder, Change change)
      throws IOException {
    Planner planner = new Planner(backend, catalog, table, folder);
    planner.fill(change);
    change.others().plan(planner);
    return planner.planned;
  }

  /** Those of the named partitions that exist. An unpartitioned table is one with an empty name. */
  static Map<String, Partition> registered(Catalog catalog, Table table, Collection<String> names)
      throws IOException {
    Map<String, Partition> byName = new HashMap<>();
    if (!table.isPartitioned()) {
      byName.put(
          "",
          new Partition(
              List.of(), table.location(), table.storage(), table.bucketing(), table.properties()));
    } else if (!table.identity().isEmpty() && !names.isEmpty()) {
      for (Partition partition : catalog.partitions(table, names)) {
        byName.put(PartitionNames.name(table.partitionColumns(), partition.values()), partition);
      }
    }
    return byName;
  }

  Table table() {
    return table;
  }

  void checkUntouchedSince(Baseline baseline) throws IOException {
    baseline.checkUntouched(backend, table, folder, planned);
  }

  /** Gives this action to each registered partition that matches and has no step yet. */
  void select(Predicate<List<String>> matches, Step.Action action) throws IOException {
    Set<String> taken = new HashSet<>();
    for (Planned earlier : planned) {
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
  void rename(List<String> fromValues, List<String> toValues) throws IOException {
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
    Step.Origin origin =
        new Step.Origin(
            from, table.external() ? partition.location() : folder.pathOf(partition.location()));
    String target = table.external() ? origin.folder() : folder.path() + "/" + to;
    if (registered.containsKey(to) || (!table.external() && backend.store().exists(target))) {
      throw new UsageException(
          "The table "
              + table.name()
              + " already has a partition or a folder "
              + Messages.quote(to)
              + ". Drop it first, or choose another name.");
    }
    catalog.checkStorable(table, List.of(toValues));
    Statistics figures = Figures.read(partition.properties());
    Step step =
        new Step(
            planned.size(),
            Step.Action.RENAME,
            to,
            target,
            partition.storage(),
            figures,
            List.of(),
            List.of(),
            List.of(),
            origin);
    String location = table.external() ? partition.location() : folder.locationOf(target);
    planned.add(
        new Planned(
            step,
            partition,
            false,
            List.of(),
            new PartitionChange(to, location, Statistics.NONE, figures, null, false)));
  }

  private interface StepMaker {
    Planned make(int slot, String name) throws IOException;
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
    Step.Action overwrite = table.isPartitioned() ? Step.Action.SWAP : Step.Action.REFILL;
    Step.Action action = change.mode().isAppend() ? Step.Action.APPEND : overwrite;
    add(
        names,
        (slot, name) ->
            step(
                slot,
                action,
                name,
                registered.get(name),
                change.partitions().get(slot),
                change.imports()));
  }

  private Planned step(
      int slot,
      Step.Action action,
      String name,
      @Nullable Partition registered,
      StagedPartition staged,
      List<Step.Import> imports)
      throws IOException {
    if (action == Step.Action.UNREGISTER && registered != null) {
      Step step =
          new Step(
              slot,
              action,
              name,
              folder.path(),
              staged.storage(),
              Statistics.NONE,
              List.of(),
              List.of(),
              List.of(),
              null);
      return new Planned(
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
        registered == null ? Figures.UNKNOWN : Figures.read(registered.properties());
    boolean present = backend.store().exists(path);
    boolean append = action == Step.Action.APPEND;
    boolean recordWillDo =
        present && append && recorded.numFiles() > 0 && recorded.totalSize() >= 0;
    List<Store.Entry> listing = present && !recordWillDo ? backend.store().list(path) : List.of();
    Statistics before = recordWillDo ? recorded : Figures.of(listing, recorded);
    Statistics written = staged.statistics();
    Statistics total = append ? Figures.sum(before, written) : written;
    List<String> files = new ArrayList<>();
    for (StagedFile file : staged.files()) {
      files.add(file.name());
    }
    List<String> oldEntries = action == Step.Action.REFILL ? data(listing) : List.of();
    Step step =
        new Step(
            slot, action, name, path, staged.storage(), total, files, oldEntries, imports, null);
    Statistics replaced = append || before.numFiles() == 0 ? null : before;
    return new Planned(
        step,
        registered,
        present,
        listing,
        new PartitionChange(
            name, folder.locationOf(path), written, total, replaced, action.drops()));
  }

  /** What readers see, and the checksum files that Hadoop keeps beside it on a local disk. */
  private static List<String> data(List<Store.Entry> listing) {
    List<String> names = new ArrayList<>();
    for (Store.Entry entry : listing) {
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
    return table.identity().isEmpty() ? List.of() : catalog.partitionNames(table);
  }

  private String name(List<String> values) {
    return PartitionNames.name(table.partitionColumns(), values);
  }
}
