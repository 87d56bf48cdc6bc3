package dev.partload.commit.journal;

import dev.partload.commit.store.CommitFileSystem;
import dev.partload.io.Locations;
import dev.partload.table.Statistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Statistics as the properties of a table or partition hold them. A figure below 0 is unknown. */
public final class StatisticsProperties {
  public static final Statistics UNKNOWN = new Statistics(-1, -1, -1, -1);

  /** Hive answers count(*) from figures that have this flag. It also holds the columns' flags. */
  public static final String ACCURATE = "COLUMN_STATS_ACCURATE";

  /** Spark trusts these over Hive's. */
  private static final String SPARK = "spark.sql.statistics.";

  private static final String FILES = "numFiles";
  private static final String ROWS = "numRows";
  private static final String SIZE = "totalSize";
  private static final String RAW_SIZE = "rawDataSize";

  private StatisticsProperties() {}

  public static Statistics read(Map<String, String> properties) {
    return new Statistics(
        number(properties, FILES),
        number(properties, ROWS),
        number(properties, SIZE),
        number(properties, RAW_SIZE));
  }

  /** Files and bytes as a listing shows them, with the rows that the catalog knows of. */
  public static Statistics of(List<CommitFileSystem.Entry> listing, Statistics recorded) {
    long files = 0;
    long size = 0;
    for (CommitFileSystem.Entry entry : listing) {
      if (!Locations.isHidden(entry.name())) {
        files++;
        size += entry.folder() ? 0 : entry.length();
      }
    }
    if (files == 0) {
      return Statistics.NONE;
    }
    boolean current = files == recorded.numFiles() && size == recorded.totalSize();
    return current ? recorded : new Statistics(files, -1, size, -1);
  }

  public static Statistics difference(Statistics whole, Statistics part) {
    return new Statistics(
        difference(whole.numFiles(), part.numFiles()),
        difference(whole.numRows(), part.numRows()),
        difference(whole.totalSize(), part.totalSize()),
        difference(whole.rawDataSize(), part.rawDataSize()));
  }

  public static boolean areTrusted(Map<String, String> properties) {
    return distrusted(properties).size() != properties.size();
  }

  public static Map<String, String> distrusted(Map<String, String> properties) {
    Map<String, String> kept = new HashMap<>();
    for (Map.Entry<String, String> property : properties.entrySet()) {
      if (!property.getKey().equals(ACCURATE) && !property.getKey().startsWith(SPARK)) {
        kept.put(property.getKey(), property.getValue());
      }
    }
    return kept;
  }

  public static Map<String, String> estimated(Map<String, String> properties, Statistics figures) {
    Map<String, String> changed = distrusted(properties);
    put(changed, FILES, figures.numFiles());
    put(changed, ROWS, figures.numRows());
    put(changed, SIZE, figures.totalSize());
    put(changed, RAW_SIZE, figures.rawDataSize());
    return changed;
  }

  public static Map<String, String> accurate(Statistics figures) {
    Map<String, String> properties = estimated(Map.of(), figures);
    properties.put(ACCURATE, "{\"BASIC_STATS\":\"true\"}");
    return properties;
  }

  private static long difference(long whole, long part) {
    return part < 0 || whole < part ? -1 : whole - part;
  }

  private static void put(Map<String, String> properties, String key, long figure) {
    if (figure < 0) {
      properties.remove(key);
    } else {
      properties.put(key, Long.toString(figure));
    }
  }

  private static long number(Map<String, String> properties, String key) {
    try {
      return Long.parseLong(properties.getOrDefault(key, "-1"));
    } catch (NumberFormatException e) {
      return -1;
    }
  }
}
