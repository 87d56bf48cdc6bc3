package dev.partload.catalog.builtin;

import dev.partload.catalog.Database;
import dev.partload.io.Json;
import dev.partload.table.Bucketing;
import dev.partload.table.Column;
import dev.partload.table.ColumnType;
import dev.partload.table.Partition;
import dev.partload.table.PartitionNames;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Definitions as JSON. A location inside the warehouse or the table is stored relative to it, so a
 * copy of a warehouse never points at the files of the original.
 */
final class Entries {
  private static final String RELATIVE = "./";

  private final String warehouse;

  Entries(String warehouse) {
    this.warehouse = warehouse;
  }

  void write(Database database, Json entry) {
    entry.put("location", relative(database.location(), warehouse));
    entry.put("comment", database.comment());
  }

  Database database(String name, Json entry) throws IOException {
    return new Database(
        name, resolve(entry.string("location"), warehouse), entry.stringOrNull("comment"));
  }

  void write(Table table, String identity, Json entry) {
    entry
        .put("identity", identity)
        .put("location", relative(table.location(), warehouse))
        .put("external", table.external())
        .put("columns", json(table.columns()))
        .put("partitionColumns", json(table.partitionColumns()))
        .put("properties", table.properties());
    write(table.storage(), entry);
    write(table.bucketing(), entry);
  }

  Table table(TableName name, Json entry) throws IOException {
    return new Table(
        name,
        columns(entry, "columns"),
        columns(entry, "partitionColumns"),
        storage(entry),
        bucketing(entry),
        resolve(entry.string("location"), warehouse),
        entry.bool("external"),
        entry.stringMap("properties"),
        entry.string("identity"));
  }

  void write(Table table, Partition partition, Json entry) {
    String folder = relative(partition.location(), table.location());
    if (folder.startsWith(RELATIVE)) {
      entry.put("folder", folder);
    } else {
      entry.put("location", relative(partition.location(), warehouse));
    }
    entry.put("properties", partition.properties());
    write(partition.storage(), entry);
    write(partition.bucketing(), entry);
  }

  Partition partition(Table table, String name, Json entry) throws IOException {
    return new Partition(
        PartitionNames.values(name),
        entry.has("folder")
            ? resolve(entry.string("folder"), table.location())
            : resolve(entry.string("location"), warehouse),
        storage(entry),
        bucketing(entry),
        entry.stringMap("properties"));
  }

  private static String relative(String location, String base) {
    if (location.equals(base)) {
      return RELATIVE;
    }
    return location.startsWith(base + "/")
        ? RELATIVE + location.substring(base.length() + 1)
        : location;
  }

  private static String resolve(String stored, String base) {
    if (stored.equals(RELATIVE)) {
      return base;
    }
    return stored.startsWith(RELATIVE) ? base + stored.substring(1) : stored;
  }

  /** Names the format in place of its three classes, which would be most of a partition's entry. */
  private static void write(Storage storage, Json entry) {
    StorageFormat format = storage.format();
    Storage usual = Storage.of(format);
    entry.put("format", format.toString());
    if (!storage.outputFormat().equals(usual.outputFormat())) {
      entry.put("outputFormat", storage.outputFormat());
    }
    if (!storage.serde().equals(usual.serde())) {
      entry.put("serde", storage.serde());
    }
    entry.put("serdeProperties", storage.serdeProperties());
  }

  private static Storage storage(Json entry) throws IOException {
    Storage usual = Storage.of(StorageFormat.parse(entry.string("format")));
    return new Storage(
        usual.inputFormat(),
        entry.has("outputFormat") ? entry.string("outputFormat") : usual.outputFormat(),
        entry.has("serde") ? entry.string("serde") : usual.serde(),
        entry.stringMap("serdeProperties"));
  }

  private static void write(Bucketing bucketing, Json entry) {
    if (!bucketing.isBucketed()) {
      return;
    }
    List<Json> sortedBy = new ArrayList<>();
    for (Bucketing.SortColumn column : bucketing.sortedBy()) {
      sortedBy.add(new Json().put("name", column.name()).put("ascending", column.ascending()));
    }
    entry.put("buckets", bucketing.count());
    entry.put("clusteredBy", bucketing.columns());
    entry.put("sortedBy", sortedBy);
  }

  private static Bucketing bucketing(Json entry) throws IOException {
    if (!entry.has("buckets")) {
      return Bucketing.NONE;
    }
    List<Bucketing.SortColumn> sortedBy = new ArrayList<>();
    for (Json column : entry.list("sortedBy", Json.class)) {
      sortedBy.add(new Bucketing.SortColumn(column.string("name"), column.bool("ascending")));
    }
    return new Bucketing(
        entry.list("clusteredBy", String.class), (int) entry.number("buckets"), sortedBy);
  }

  private static List<Json> json(List<Column> columns) {
    List<Json> list = new ArrayList<>();
    for (Column column : columns) {
      Json json = new Json().put("name", column.name()).put("type", column.type().toString());
      list.add(column.comment() == null ? json : json.put("comment", column.comment()));
    }
    return list;
  }

  private static List<Column> columns(Json entry, String member) throws IOException {
    List<Column> columns = new ArrayList<>();
    for (Json column : entry.list(member, Json.class)) {
      columns.add(
          new Column(
              column.string("name"),
              ColumnType.parse(column.string("type")),
              column.stringOrNull("comment")));
    }
    return columns;
  }
}
