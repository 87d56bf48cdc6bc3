package dev.partload.catalog;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.SparkProperties;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.Map;

/** What every catalog refuses, in the same words. */
public final class Refusals {
  private Refusals() {}

  /** Refuses a table that other engines would misread after a load. */
  public static void checkLoadable(Table table) {
    checkProperties(table.name(), table.properties());
    if (table.isIceberg()) {
      throw unloadable(table.name(), "a Hive table with Iceberg's SerDe");
    }
    String format;
    try {
      format = table.storage().format().toString();
    } catch (UsageException e) {
      throw new UsageException(table.name() + ": " + e.getMessage(), e);
    }
    // Spark registers a source that Hive cannot read, such as Delta Lake, as a SequenceFile table.
    String source = table.properties().getOrDefault(SparkProperties.PROVIDER, "hive");
    if (!source.equalsIgnoreCase("hive") && !source.equalsIgnoreCase(format)) {
      throw unloadable(table.name(), "kept by Spark's data source " + Messages.quote(source));
    }
  }

  public static void checkProperties(TableName name, Map<String, String> properties) {
    if (Boolean.parseBoolean(properties.get("transactional"))) {
      throw unloadable(name, "a transactional table");
    }
    String handler = properties.get("storage_handler");
    if (handler != null) {
      throw unloadable(name, "kept by the storage handler " + Messages.printable(handler));
    }
    if ("iceberg".equalsIgnoreCase(properties.get("table_type"))) {
      throw unloadable(name, "an Iceberg table in name only, with no metadata");
    }
    if (properties.containsKey("spark.sql.sources.schema.numBuckets")) {
      throw unloadable(name, "bucketed by Spark, with a hash that is not Hive's");
    }
  }

  public static UsageException unloadable(TableName name, String what) {
    return new UsageException(
        name
            + " is "
            + what
            + ", so partload cannot use it. Load a plain external table, and have Hive or Spark"
            + " copy the rows from there.");
  }

  public static UsageException onlyIceberg(Catalog catalog, String wayOut) {
    return new UsageException(
        "There is no place for a table in Hive's layout in "
            + catalog.description()
            + ", which holds only Iceberg tables. "
            + wayOut);
  }

  public static UsageException notForIceberg(TableName name, String statement, String wayOut) {
    return new UsageException(
        name + " is an Iceberg table, which partload's " + statement + " does not take. " + wayOut);
  }

  public static UsageException noDatabase(String name) {
    return new UsageException(
        "There is no database " + Messages.quote(name) + ". Create it with CREATE DATABASE.");
  }

  public static String noTable(Catalog catalog, TableName name) throws IOException {
    return "There is no table "
        + name
        + " in "
        + catalog.description()
        + "."
        + Messages.didYouMean(name.table(), catalog.tableNames(name.database()));
  }

  public static UsageException tableGone(TableName name) {
    return new UsageException(
        "The table " + name + " has been dropped or renamed. Check its name, and run again.");
  }

  public static UsageException nameTaken(TableName name) {
    return new UsageException("There is already a table " + name + ". Choose another name.");
  }

  public static UsageException databaseNotEmpty(String name) {
    return new UsageException(
        "The database "
            + Messages.quote(name)
            + " still has tables. Drop them first, or add CASCADE. Either deletes the rows of the managed ones.");
  }

  public static void checkDroppable(String database) {
    if (database.equals(TableName.DEFAULT_DATABASE)) {
      throw new UsageException(
          "The database 'default' cannot be dropped. Drop its tables instead, which deletes the rows of the managed ones.");
    }
  }
}
