package dev.partload.catalog.builtin;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.Database;
import dev.partload.catalog.IcebergEntry;
import dev.partload.catalog.Refusals;
import dev.partload.catalog.TableLocation;
import dev.partload.io.Json;
import dev.partload.io.Locations;
import dev.partload.io.local.AtomicMove;
import dev.partload.table.Partition;
import dev.partload.table.PartitionNames;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The catalog in a warehouse's own folder. Each call is atomic, also among processes. */
public final class BuiltInCatalog implements Catalog {
  private static final String DATABASES = "database/";

  private final Path warehouse;
  private final VersionedStore store;
  private final Entries entries;
  private final IcebergEntry.Reader iceberg;

  public BuiltInCatalog(Path warehouse, Configuration conf, IcebergEntry.Reader iceberg)
      throws IOException {
    this.iceberg = iceberg;
    AtomicMove.checkSupported(
        warehouse.makeQualified(FileSystem.getDefaultUri(conf), new Path("/")), conf);
    FileSystem fs = warehouse.getFileSystem(conf);
    this.warehouse = fs.makeQualified(warehouse);
    this.store = new VersionedStore(new CatalogFolder(fs, this.warehouse));
    this.entries = new Entries(this.warehouse.toString());
  }

  @Override
  public String description() {
    return "the built-in catalog in " + Locations.shown(warehouse);
  }

  @Override
  public Path homeFolder(Configuration conf) {
    return warehouse;
  }

  @Override
  public List<String> databaseNames() throws IOException {
    List<String> created = store.run(now -> now.namesUnder(DATABASES));
    SortedSet<String> names = new TreeSet<>(created);
    names.add(TableName.DEFAULT_DATABASE);
    return List.copyOf(names);
  }

  @Override
  public Optional<Database> database(String name) throws IOException {
    return store.run(now -> database(now, name));
  }

  @Override
  public String defaultLocation(String database) {
    return Catalog.databaseFolder(warehouse, database);
  }

  @Override
  public boolean createDatabase(Database database) throws IOException {
    return store.run(
        now -> {
          if (database(now, database.name()).isPresent()) {
            return false;
          }
          entries.write(database, now.put(DATABASES + database.name()));
          return true;
        });
  }

  @Override
  public void dropDatabase(String name) throws IOException {
    Refusals.checkDroppable(name);
    store.change(
        now -> {
          if (!now.namesUnder(tablesOf(name)).isEmpty()) {
            throw Refusals.databaseNotEmpty(name);
          }
          now.remove(DATABASES + name);
        });
  }

  @Override
  public List<String> tableNames(String database) throws IOException {
    return store.run(now -> now.namesUnder(tablesOf(database)));
  }

  @Override
  public Optional<Table> table(TableName name) throws IOException {
    Optional<Json> entry = store.run(now -> now.get(key(name)));
    if (entry.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Entries.isIceberg(entry.get())
            ? iceberg.read(entries.iceberg(name, entry.get()))
            : entries.table(name, entry.get()));
  }

  @Override
  public List<TableLocation> tableLocations(String database) throws IOException {
    return store.run(
        now -> {
          List<TableLocation> found = new ArrayList<>();
          for (String table : now.namesUnder(tablesOf(database))) {
            TableName name = new TableName(database, table);
            found.add(entries.location(name, now.get(key(name)).orElseThrow()));
          }
          return found;
        });
  }

  @Override
  public Optional<IcebergEntry> icebergEntry(TableName name) throws IOException {
    Optional<Json> entry = store.run(now -> now.get(key(name))).filter(Entries::isIceberg);
    return entry.isEmpty() ? Optional.empty() : Optional.of(entries.iceberg(name, entry.get()));
  }

  /**
   * Enters an Iceberg table, and its database if that is new. Returns false if the name is taken.
   */
  public boolean register(IcebergEntry table) throws IOException {
    String database = table.name().database();
    return store.run(
        now -> {
          Optional<Json> existing = now.get(key(table.name()));
          if (existing.isPresent()) {
            return existing.get().string("identity").equals(table.identity());
          }
          if (database(now, database).isEmpty()) {
            entries.write(
                new Database(database, defaultLocation(database), null),
                now.put(DATABASES + database));
          }
          entries.write(table, now.put(key(table.name())));
          return true;
        });
  }

  @Override
  public boolean createTable(Table table) throws IOException {
    Refusals.checkLoadable(table);
    String identity = UUID.randomUUID().toString();
    return store.run(
        now -> {
          Optional<Json> existing = now.get(key(table.name()));
          if (existing.isPresent()) {
            // It is ours if a move was reported as failed, yet took effect.
            return existing.get().string("identity").equals(identity);
          }
          put(now, table, identity);
          return true;
        });
  }

  @Override
  public void alterTable(TableName name, Table changed) throws IOException {
    Refusals.checkLoadable(changed);
    store.change(
        now -> {
          Optional<Table> old = sameTable(now, name, changed);
          if (old.isEmpty() && sameTable(now, changed.name(), changed).isPresent()) {
            return; // a rename that is repeated
          }
          String identity = old.orElseThrow(() -> Refusals.tableGone(name)).identity();
          if (!key(name).equals(key(changed.name()))) {
            if (now.get(key(changed.name())).isPresent()) {
              throw Refusals.nameTaken(changed.name());
            }
            now.remove(key(name));
          }
          put(now, changed, identity);
        });
  }

  @Override
  public void dropTable(TableName name) throws IOException {
    store.change(
        now -> {
          Optional<Table> table = table(now, name);
          if (now.get(key(name)).isPresent()) {
            now.remove(key(name));
          }
          if (table.isPresent()) {
            remove(now, table.get(), now.namesUnder(partitionsOf(table.get())));
          }
        });
  }

  @Override
  public List<String> partitionNames(Table table) throws IOException {
    return store.run(now -> now.namesUnder(partitionsOf(stored(now, table))));
  }

  @Override
  public List<Partition> partitions(Table table, Collection<String> names) throws IOException {
    return store.run(
        now -> {
          Table stored = stored(now, table);
          List<Partition> found = new ArrayList<>();
          for (String name : new LinkedHashSet<>(names)) {
            Optional<Json> entry = now.get(partitionsOf(stored) + name);
            if (entry.isPresent()) {
              found.add(entries.partition(stored, name, entry.get()));
            }
          }
          return found;
        });
  }

  @Override
  public void checkStorable(Table table, Collection<List<String>> partitionValues) {
    // JSON holds any text, of any length.
  }

  @Override
  public void checkAppendable(Table table, Collection<String> names) {
    // Partitions have no columns of their own here.
  }

  @Override
  public void addPartitions(Table table, List<Partition> partitions) throws IOException {
    putPartitions(table, partitions, Optional::isEmpty);
  }

  @Override
  public void alterPartitions(Table table, List<Partition> partitions) throws IOException {
    putPartitions(table, partitions, Optional::isPresent);
  }

  @Override
  public void dropPartitions(Table table, Collection<String> names) throws IOException {
    store.change(now -> remove(now, stored(now, table), names));
  }

  @Override
  public void close() {
    // The file system is shared, and nothing else stays open.
  }

  private Optional<Database> database(Snapshot now, String name) throws IOException {
    if (name.equals(TableName.DEFAULT_DATABASE)) {
      return Optional.of(new Database(name, defaultLocation(name), null));
    }
    Optional<Json> entry = now.get(DATABASES + name);
    return entry.isEmpty() ? Optional.empty() : Optional.of(entries.database(name, entry.get()));
  }

  /** Only one in Hive's layout. */
  private Optional<Table> table(Snapshot now, TableName name) throws IOException {
    Optional<Json> entry = now.get(key(name)).filter(found -> !Entries.isIceberg(found));
    return entry.isEmpty() ? Optional.empty() : Optional.of(entries.table(name, entry.get()));
  }

  /** The table of this name, unless it is another one than the caller knows. */
  private Optional<Table> sameTable(Snapshot now, TableName name, Table known) throws IOException {
    Optional<Table> table = table(now, name);
    return table.isPresent() && known.mayBe(table.get().identity()) ? table : Optional.empty();
  }

  private Table stored(Snapshot now, Table known) throws IOException {
    Optional<Table> table = sameTable(now, known.name(), known);
    if (table.isEmpty()) {
      throw Refusals.tableGone(known.name());
    }
    return table.get();
  }

  private void put(Snapshot now, Table table, String identity) throws IOException {
    if (database(now, table.name().database()).isEmpty()) {
      throw Refusals.noDatabase(table.name().database());
    }
    entries.write(table, identity, now.put(key(table.name())));
  }

  private void putPartitions(
      Table table, List<Partition> partitions, Predicate<Optional<Json>> ifOldEntry)
      throws IOException {
    store.change(
        now -> {
          Table stored = stored(now, table);
          for (Partition partition : partitions) {
            String key = key(stored, partition);
            if (ifOldEntry.test(now.get(key))) {
              entries.write(stored, partition, now.put(key));
            }
          }
        });
  }

  private static void remove(Snapshot now, Table table, Collection<String> partitionNames)
      throws IOException {
    for (String name : partitionNames) {
      now.remove(partitionsOf(table) + name);
    }
  }

  private static String tablesOf(String database) {
    return "table/" + database + "/";
  }

  private static String key(TableName name) {
    return tablesOf(name.database()) + name.table();
  }

  private static String partitionsOf(Table table) {
    return "partition/" + table.identity() + "/";
  }

  private static String key(Table table, Partition partition) {
    return partitionsOf(table) + PartitionNames.name(table.partitionColumns(), partition.values());
  }
}
