package dev.partload.catalog.builtin;

import dev.partload.catalog.Database;
import dev.partload.catalog.IcebergEntry;
import dev.partload.catalog.TableLocation;
import dev.partload.io.Json;
import dev.partload.table.DefinitionJson;
import dev.partload.table.Partition;
import dev.partload.table.PartitionNames;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;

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
        .put("columns", DefinitionJson.json(table.columns()))
        .put("partitionColumns", DefinitionJson.json(table.partitionColumns()))
        .put("properties", table.properties());
    DefinitionJson.write(table.storage(), entry);
    DefinitionJson.write(table.bucketing(), entry);
  }

  Table table(TableName name, Json entry) throws IOException {
    return new Table(
        name,
        DefinitionJson.columns(entry, "columns"),
        DefinitionJson.columns(entry, "partitionColumns"),
        DefinitionJson.storage(entry),
        DefinitionJson.bucketing(entry),
        resolve(entry.string("location"), warehouse),
        entry.bool("external"),
        entry.stringMap("properties"),
        entry.string("identity"));
  }

  static boolean isIceberg(Json entry) {
    return entry.has("iceberg");
  }

  void write(IcebergEntry table, Json entry) {
    entry
        .put("iceberg", true)
        .put("identity", table.identity())
        .put("location", relative(table.location(), warehouse))
        .put("external", table.external());
  }

  IcebergEntry iceberg(TableName name, Json entry) throws IOException {
    return new IcebergEntry(
        name,
        resolve(entry.string("location"), warehouse),
        null,
        entry.string("identity"),
        entry.bool("external"));
  }

  TableLocation location(TableName name, Json entry) throws IOException {
    boolean partitioned =
        !isIceberg(entry) && !entry.list("partitionColumns", Json.class).isEmpty();
    return new TableLocation(name, resolve(entry.string("location"), warehouse), partitioned);
  }

  void write(Table table, Partition partition, Json entry) {
    String folder = relative(partition.location(), table.location());
    if (folder.startsWith(RELATIVE)) {
      entry.put("folder", folder);
    } else {
      entry.put("location", relative(partition.location(), warehouse));
    }
    entry.put("properties", partition.properties());
    DefinitionJson.write(partition.storage(), entry);
    DefinitionJson.write(partition.bucketing(), entry);
  }

  Partition partition(Table table, String name, Json entry) throws IOException {
    return new Partition(
        PartitionNames.values(name),
        entry.has("folder")
            ? resolve(entry.string("folder"), table.location())
            : resolve(entry.string("location"), warehouse),
        DefinitionJson.storage(entry),
        DefinitionJson.bucketing(entry),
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
}
