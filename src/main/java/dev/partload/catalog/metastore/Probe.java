package dev.partload.catalog.metastore;

import dev.partload.table.PartitionNames;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/**
 * Finds out whether a metastore can store some text, in the only sure way: by storing it and
 * reading it back. It uses a passing view, since the server makes no folders for those.
 */
final class Probe {
  private final Connection connection;
  private final Tables tables;
  private final TableName name;

  Probe(Connection connection, String database) {
    this.connection = connection;
    this.tables = new Tables(connection);
    this.name =
        new TableName(database, "partload_probe_" + UUID.randomUUID().toString().replace("-", ""));
  }

  /** Passes if the user may not create a view, for then there is no way to know. */
  void check(Table table, Collection<String> names, String owner) throws IOException {
    try {
      tables.create(view(table, owner));
    } catch (Connection.Refused notAllowed) {
      return;
    }
    try {
      StoredTable view = tables.find(name).orElseThrow();
      checkPartitions(new Partitions(connection, view), names);
      checkDefinition(view, table, ValueCheck.hardest(names));
    } finally {
      tables.drop(name);
    }
  }

  private StoredTable view(Table table, String owner) {
    var view = StoredTable.of(table.withName(name, "-").withProperties(Map.of()), owner).thrift();
    view.setTableType("VIRTUAL_VIEW");
    view.setParameters(Map.of());
    view.setViewOriginalText("SELECT 1");
    view.setViewExpandedText("SELECT 1");
    view.setSd(Descriptors.blank());
    view.getSd().setCols(List.of(new FieldSchema(name.table(), "int", null)));
    return new StoredTable(view);
  }

  private void checkPartitions(Partitions view, Collection<String> names) throws IOException {
    for (List<String> group : unlikeGroups(names)) {
      for (List<String> batch : connection.batches(group)) {
        try {
          // This fails if the database takes one of them for a name in an earlier group.
          view.read(batch);
          view.addAsTheyAre(batch.stream().map(PartitionNames::values).map(view::blank).toList());
        } catch (Connection.Refused e) {
          throw ValueCheck.notStorable(ValueCheck.hardest(batch), "its database refuses it");
        }
      }
    }
  }

  private static List<List<String>> unlikeGroups(Collection<String> names) {
    List<List<String>> groups = new ArrayList<>();
    Map<String, Integer> seen = new HashMap<>();
    for (String name : names) {
      int group = seen.merge(ValueCheck.look(name), 1, Integer::sum) - 1;
      if (group == groups.size()) {
        groups.add(new ArrayList<>());
      }
      groups.get(group).add(name);
    }
    return groups;
  }

  /** Locations and columns lie in other tables of the database, with their own character sets. */
  private void checkDefinition(StoredTable view, Table table, String partitionName)
      throws IOException {
    StorageDescriptor sd = view.thrift().getSd();
    sd.setLocation(table.location() + (partitionName.isEmpty() ? "" : "/" + partitionName));
    List<String> texts = new ArrayList<>(List.of(sd.getLocation()));
    if (table.identity().isEmpty()) {
      Descriptors.fields(table.columns(), List.of()).forEach(sd::addToCols);
      sd.getCols().forEach(column -> texts.add(column.getName()));
    }
    try {
      tables.alter(name, view);
    } catch (Connection.Refused e) {
      throw ValueCheck.notStorable(ValueCheck.hardest(texts), "its database refuses it");
    }
    StorageDescriptor stored = tables.find(name).orElseThrow().thrift().getSd();
    if (!stored.getLocation().endsWith(partitionName) || !stored.getCols().equals(sd.getCols())) {
      throw ValueCheck.notStorable(
          ValueCheck.hardest(texts), "it does not come back as it was stored");
    }
  }
}
