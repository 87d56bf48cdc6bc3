package dev.partload.commit.guard;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.Database;
import dev.partload.catalog.TableLocation;
import dev.partload.io.Messages;
import dev.partload.io.RealPathMap;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The folders that a catalog knows. It is asked about each once. */
public final class CatalogLocations {
  /** How many partitions a metastore is asked for, of tables that lie somewhere else. */
  private static final int DISTANT_PARTITIONS = 20_000;

  /** Asking about a table takes about as long as reading this many partitions. */
  private static final int COST_OF_A_TABLE = 20;

  /**
   * A folder, and what it is to the catalog.
   *
   * @param table null for the warehouse or a database
   * @param holdsRows whether the files below it are read as rows
   */
  record Occupant(Path folder, String description, @Nullable TableName table, boolean holdsRows) {}

  private final Catalog catalog;
  private final Map<TableName, List<String>> partitions = new HashMap<>();
  private @Nullable List<Database> databases;
  private @Nullable List<TableLocation> tables;

  public CatalogLocations(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Why a table's folder in an object store must stay, or null if it may go. */
  public OwnershipGuard.@Nullable Obstacle obstacleInBucket(Path folder, TableName own)
      throws IOException {
    List<Occupant> all = databases();
    all.addAll(tables(own, List.of(folder)));
    for (Occupant other : all) {
      if (withoutScheme(other.folder()).startsWith(withoutScheme(folder))) {
        return new OwnershipGuard.Obstacle(
            Messages.printable(folder.toString()) + " holds " + other.description(), other.table());
      }
    }
    return folder.isRoot()
        ? new OwnershipGuard.Obstacle(
            Messages.printable(folder.toString()) + " is a whole bucket", null)
        : null;
  }

  /** One bucket goes by s3 and by s3a. */
  private static String withoutScheme(Path folder) {
    return folder.toUri().getAuthority() + (folder.toUri().getPath() + "/").replace("//", "/");
  }

  /** The warehouse first. */
  List<Occupant> databases() throws IOException {
    List<Occupant> found = new ArrayList<>();
    Path warehouse = new Path(catalog.defaultLocation(TableName.DEFAULT_DATABASE));
    found.add(new Occupant(warehouse, "the warehouse", null, false));
    for (Database database : readableDatabases()) {
      found.add(
          new Occupant(
              new Path(database.location()), "the database " + database.name(), null, false));
    }
    return found;
  }

  /** The tables other than this one, and the partitions of theirs that may lie at these paths. */
  List<Occupant> tables(@Nullable TableName own, List<Path> paths) throws IOException {
    if (tables == null) {
      tables = tableLocations();
      String database = own == null ? TableName.DEFAULT_DATABASE : own.database();
      tables.sort(Comparator.comparing(table -> !table.name().database().equals(database)));
    }
    List<Occupant> found = new ArrayList<>();
    int left = DISTANT_PARTITIONS;
    for (TableLocation table : tables) {
      TableName name = table.name();
      Path folder = new Path(table.location());
      if (name.equals(own)) {
        continue;
      }
      found.add(new Occupant(folder, "the table " + name, name, !table.partitioned()));
      if (table.partitioned()) {
        boolean near = !paths.isEmpty() && RealPathMap.isWithin(paths.get(0), folder);
        if (near || !partitions.containsKey(name)) {
          int limit = near ? Integer.MAX_VALUE : Math.max(0, left);
          partitions.put(name, limit == 0 ? List.of() : catalog.partitionLocations(name, limit));
        }
        List<String> locations = partitions.getOrDefault(name, List.of());
        left -= COST_OF_A_TABLE + locations.size();
        for (String location : locations) {
          found.add(new Occupant(new Path(location), "a partition of " + name, name, true));
        }
      }
    }
    return found;
  }

  private List<Database> readableDatabases() throws IOException {
    if (databases == null) {
      databases = catalog.readableDatabases();
    }
    return databases;
  }

  private List<TableLocation> tableLocations() throws IOException {
    List<TableLocation> found = new ArrayList<>();
    for (Database database : readableDatabases()) {
      found.addAll(catalog.tableLocations(database.name()));
    }
    return found;
  }
}
