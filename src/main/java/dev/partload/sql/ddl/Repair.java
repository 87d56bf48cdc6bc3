package dev.partload.sql.ddl;

import dev.partload.io.Locations;
import dev.partload.sql.session.Session;
import dev.partload.sql.tree.TableRef;
import dev.partload.table.Partition;
import dev.partload.table.PartitionNames;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import dev.partload.table.value.HiveValues;
import dev.partload.table.value.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** MSCK: compares a table's folders with its partitions in the catalog. */
public final class Repair {
  public enum Action {
    REPORT,
    ADD,
    DROP,
    SYNC
  }

  private final Session session;
  private final Table table;
  private final Map<String, Partition> registered = new LinkedHashMap<>();
  private final Set<Path> registeredFolders = new HashSet<>();
  private final Map<String, Partition> unregistered = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();

  public Repair(Session session, TableRef name) throws IOException {
    this.session = session;
    table =
        session.hiveTable(
            name, "MSCK", "Its metadata lists its partitions, so there are none to find.");
  }

  public void run(Action action) throws IOException {
    if (!table.isPartitioned()) {
      session.console().note(table.name() + " is not partitioned, so there is nothing to repair.");
      return;
    }

    List<String> missing = survey();
    if (action == Action.ADD || action == Action.SYNC) {
      session
          .catalog()
          .checkStorable(table, unregistered.values().stream().map(Partition::values).toList());
      session.catalog().addPartitions(table, List.copyOf(unregistered.values()));
      unregistered.keySet().forEach(name -> notes.add("Added the partition " + name));
    } else {
      unregistered.keySet().forEach(name -> notes.add("Not in the catalog: " + name));
    }
    if (action == Action.DROP || action == Action.SYNC) {
      session.catalog().dropPartitions(table, missing);
      missing.forEach(name -> notes.add("Dropped the partition " + name));
    } else {
      missing.forEach(name -> notes.add("Has no folder: " + name));
    }
    session.console().notes(notes);
  }

  /** Returns the names of the partitions that have no folder. */
  private List<String> survey() throws IOException {
    List<String> missing = new ArrayList<>();
    for (Partition partition :
        session.catalog().partitions(table, session.catalog().partitionNames(table))) {
      String name = PartitionNames.name(table.partitionColumns(), partition.values());
      Path folder = new Path(partition.location());
      registered.put(name, partition);
      registeredFolders.add(folder);
      if (!folder.getFileSystem(session.conf()).exists(folder)) {
        missing.add(name);
      }
    }
    Path root = new Path(table.location());
    FileSystem fs = root.getFileSystem(session.conf());
    if (fs.exists(root)) {
      walk(fs, root, List.of());
    }
    return missing;
  }

  private void walk(FileSystem fs, Path folder, List<String> values) throws IOException {
    if (values.size() == table.partitionColumns().size()) {
      found(folder, values);
      return;
    }
    Column column = table.partitionColumns().get(values.size());
    FileStatus[] children = fs.listStatus(folder);
    Arrays.sort(children);
    for (FileStatus child : children) {
      String name = child.getPath().getName();
      String value = child.isDirectory() ? valueOf(name, column) : null;
      if (value != null) {
        List<String> longer = new ArrayList<>(values);
        longer.add(value);
        walk(fs, child.getPath(), longer);
      } else if (!Locations.isHidden(name)) {
        notes.add(
            "Passed over "
                + child.getPath()
                + ", which is not a folder "
                + column.name()
                + "=<"
                + column.type()
                + ">.");
      }
    }
  }

  private void found(Path folder, List<String> values) {
    if (registeredFolders.contains(folder)) {
      return;
    }
    String name = PartitionNames.name(table.partitionColumns(), values);
    Partition other = registered.getOrDefault(name, unregistered.get(name));
    if (other == null) {
      unregistered.put(
          name,
          new Partition(values, folder.toString(), table.storage(), table.bucketing(), Map.of()));
    } else {
      notes.add(
          "Passed over "
              + folder
              + ", since the partition "
              + name
              + " lies at "
              + other.location()
              + ".");
    }
  }

  /** As the catalog would hold it, so that the folder month=07 gives the int 7. */
  private @Nullable String valueOf(String folder, Column column) {
    int equals = folder.indexOf('=');
    if (equals < 0
        || !PartitionNames.unescape(folder.substring(0, equals)).equalsIgnoreCase(column.name())) {
      return null;
    }
    String text = PartitionNames.unescape(folder.substring(equals + 1));
    if (text.equals(session.defaultPartition())) {
      return text;
    }
    Object value = text.isEmpty() ? null : HiveValues.parse(text, column.type());
    return value == null ? null : ValueText.of(value, column.type());
  }
}
