package dev.partload.commit.history;

import dev.partload.catalog.Catalog;
import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.folder.Tokens;
import dev.partload.commit.journal.Journal;
import dev.partload.commit.journal.PartitionAction;
import dev.partload.commit.planning.CommitPlanner;
import dev.partload.io.Locations;
import dev.partload.table.Partition;
import dev.partload.table.Table;
import dev.partload.target.Delivery;
import dev.partload.target.FileOrigins;
import dev.partload.target.HeldFile;
import dev.partload.target.Portion;
import dev.partload.target.log.OriginsFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds where the rows that a load took from an input are now. */
final class RowLocator {
  private final Catalog catalog;
  private final Table table;
  private final TableFolder folder;
  private final FileLineage lineage;
  private final Map<String, Optional<CommitOutput>> outputs = new HashMap<>();

  /** By partition, for those that were asked about. */
  private final Map<String, Optional<String>> folders = new HashMap<>();

  RowLocator(Catalog catalog, Table table, TableFolder folder) {
    this.catalog = catalog;
    this.table = table;
    this.folder = folder;
    lineage = new FileLineage(folder);
  }

  /** Those of the witnesses that are in the table, as they were or rewritten. */
  synchronized Set<Delivery.Witness> standing(Set<Delivery.Witness> witnesses) throws IOException {
    lookUp(witnesses.stream().map(Delivery.Witness::partition).toList());
    Set<Delivery.Witness> standing = new HashSet<>();
    for (Delivery.Witness witness : witnesses) {
      if (stands(witness.partition(), witness.file())) {
        standing.add(witness);
      }
    }
    return standing;
  }

  /** For those of the portions that gave rows, whether any is left. */
  synchronized Map<Portion, Boolean> hasRowsLeft(Set<Portion> portions) throws IOException {
    Map<Portion, List<OriginsFile.Entry>> written = written(portions);
    Map<Portion, Boolean> hasRowsLeft = new HashMap<>();
    written.keySet().forEach(portion -> hasRowsLeft.put(portion, false));
    IdentityHashMap<OriginsFile.Entry, Boolean> standing = new IdentityHashMap<>();
    for (Map.Entry<Portion, List<OriginsFile.Entry>> portion : written.entrySet()) {
      for (OriginsFile.Entry file : portion.getValue()) {
        if (!standing.containsKey(file)) {
          standing.put(file, stands(file.partition(), file.file()));
        }
        if (standing.getOrDefault(file, false)) {
          hasRowsLeft.put(portion.getKey(), true);
          break;
        }
      }
    }
    return hasRowsLeft;
  }

  /** What the commit that wrote a file says of it, if that is where each of its rows came from. */
  synchronized @Nullable FileOrigins knownOrigins(String partition, String name)
      throws IOException {
    String token = Tokens.in(name);
    CommitOutput output = token == null ? null : output(token);
    OriginsFile.Entry file =
        output == null ? null : output.files().getOrDefault(partition, Map.of()).get(name);
    return file != null && file.origins().order() == FileOrigins.Order.KNOWN
        ? file.origins()
        : null;
  }

  synchronized List<HeldFile> holders(Set<Portion> portions) throws IOException {
    Map<String, Map<String, OriginsFile.Entry>> byPartition = new TreeMap<>();
    for (List<OriginsFile.Entry> files : written(portions).values()) {
      for (OriginsFile.Entry file : files) {
        byPartition
            .computeIfAbsent(file.partition(), name -> new TreeMap<>())
            .put(file.file(), file);
      }
    }
    List<HeldFile> holders = new ArrayList<>();
    Set<String> renamed = null;
    for (Map.Entry<String, Map<String, OriginsFile.Entry>> each : byPartition.entrySet()) {
      String partition = each.getKey();
      Map<String, Long> present = listing(partition);
      if (present.keySet().containsAll(each.getValue().keySet())) {
        for (OriginsFile.Entry file : each.getValue().values()) {
          holders.add(held(file, present.getOrDefault(file.file(), -1L)));
        }
        continue;
      }
      boolean isClear = trace(partition, present, portions, holders);
      for (OriginsFile.Entry file : each.getValue().values()) {
        if (!stands(partition, file.file())) {
          renamed = renamed != null ? renamed : renamedSince(portions);
          if (!isClear || renamed.contains(partition)) {
            holders.add(
                new HeldFile(
                    partition,
                    new Path(folder.location()),
                    -1,
                    -1,
                    new FileOrigins(FileOrigins.Order.UNTRACEABLE, file.origins().runs())));
          }
        }
      }
    }
    return holders;
  }

  /**
   * Adds the partition's files that have rows of the portions, by what their own commits say.
   * Returns whether all its files are accounted for.
   */
  private boolean trace(
      String partition, Map<String, Long> present, Set<Portion> portions, List<HeldFile> holders)
      throws IOException {
    boolean isClear = true;
    Set<String> merges = new HashSet<>();
    for (Map.Entry<String, Long> top : present.entrySet()) {
      Deque<String> names = new ArrayDeque<>(List.of(top.getKey()));
      while (!names.isEmpty()) {
        String name = names.pop();
        String token = Tokens.in(name);
        CommitOutput output = token == null ? null : output(token);
        OriginsFile.Entry file =
            output == null ? null : output.files().getOrDefault(partition, Map.of()).get(name);
        if (output == null || file == null || output.overwritten().contains(partition)) {
          isClear &= Locations.isHidden(name);
          continue;
        }
        if (file.origins().runs().stream().anyMatch(run -> portions.contains(run.portion()))) {
          FileOrigins merged = new FileOrigins(FileOrigins.Order.REWRITTEN, file.origins().runs());
          holders.add(
              held(
                  name.equals(top.getKey())
                      ? file
                      : new OriginsFile.Entry(partition, top.getKey(), -1, merged),
                  top.getValue()));
        }
        if (merges.add(token)) {
          names.addAll(output.merged().getOrDefault(partition, List.of()));
        }
      }
    }
    return isClear;
  }

  /** The former names of the partitions that were renamed since the day of the first portion. */
  private Set<String> renamedSince(Set<Portion> portions) throws IOException {
    String first = Collections.min(portions.stream().map(Portion::token).toList());
    Set<String> names = new HashSet<>();
    for (String day : folder.store().names(folder.done())) {
      if (!first.startsWith(day) && day.compareTo(first) < 0) {
        continue;
      }
      for (String token : folder.store().names(folder.done() + "/" + day)) {
        for (PartitionAction step :
            token.compareTo(first) > 0
                ? Journal.read(folder, folder.receipt(token)).steps()
                : List.<PartitionAction>of()) {
          if (step.origin() != null) {
            names.add(step.registeredName());
          }
        }
      }
    }
    return names;
  }

  private Map<Portion, List<OriginsFile.Entry>> written(Set<Portion> portions) throws IOException {
    Map<String, Set<Portion>> byToken = new HashMap<>();
    for (Portion portion : portions) {
      byToken.computeIfAbsent(portion.token(), token -> new HashSet<>()).add(portion);
    }
    Map<Portion, List<OriginsFile.Entry>> written = new HashMap<>();
    Set<String> partitions = new HashSet<>();
    for (Map.Entry<String, Set<Portion>> load : byToken.entrySet()) {
      CommitOutput output = output(load.getKey());
      if (output != null) {
        written.putAll(output.byPortion(load.getValue()));
        partitions.addAll(output.files().keySet());
      }
    }
    lookUp(partitions);
    return written;
  }

  private @Nullable CommitOutput output(String token) throws IOException {
    if (!outputs.containsKey(token)) {
      outputs.put(token, Optional.ofNullable(CommitOutput.read(folder, token)));
    }
    return outputs.getOrDefault(token, Optional.empty()).orElse(null);
  }

  /**
   * A partition of an external table leaves its files when it is dropped, so the catalog counts.
   */
  private void lookUp(Collection<String> partitions) throws IOException {
    Set<String> names = new HashSet<>(partitions);
    names.removeAll(folders.keySet());
    if (names.isEmpty()) {
      return;
    }
    // A load that set out to create the table may find that another has just done so.
    Optional<Table> stored = catalog.table(table.name());
    Map<String, Partition> registered =
        table.isPartitioned() && stored.isEmpty()
            ? Map.of()
            : CommitPlanner.registered(
                catalog, table.isNew() ? stored.orElse(table) : table, names);
    for (String name : names) {
      folders.put(
          name, Optional.ofNullable(registered.get(name)).map(at -> folder.pathOf(at.location())));
    }
  }

  private @Nullable String folderOf(String partition) {
    return folders.getOrDefault(partition, Optional.empty()).orElse(null);
  }

  private boolean stands(String partition, String file) throws IOException {
    String path = folderOf(partition);
    return path != null && lineage.of(path, file) != FileLineage.Fate.GONE;
  }

  /** The length of each entry, by its name. */
  private Map<String, Long> listing(String partition) throws IOException {
    String path = folderOf(partition);
    Map<String, Long> lengths = new TreeMap<>();
    if (path != null && folder.store().exists(path)) {
      folder.store().list(path).forEach(entry -> lengths.put(entry.name(), entry.length()));
    }
    return lengths;
  }

  private HeldFile held(OriginsFile.Entry file, long length) {
    Path parent = new Path(folder.locationOf(Objects.requireNonNull(folderOf(file.partition()))));
    return new HeldFile(
        file.partition(),
        Locations.plainChild(parent, file.file()),
        length,
        file.rows(),
        file.origins());
  }
}
