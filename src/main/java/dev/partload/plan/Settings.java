package dev.partload.plan;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.PartitionNames;
import org.apache.hadoop.conf.Configuration;

/** Reads properties, and refuses a value that Hadoop would crash on or pass over in silence. */
public record Settings(Configuration conf) {
  public long number(String name, long standard) {
    try {
      return atLeastZero(name, conf.getLong(name, standard));
    } catch (NumberFormatException e) {
      throw wrong(name, "a whole number");
    }
  }

  public long size(String name, long standard) {
    try {
      return atLeastZero(name, conf.getLongBytes(name, standard));
    } catch (IllegalArgumentException e) {
      throw wrong(name, "a size such as 512m");
    }
  }

  /** A switch that is off unless it is set. */
  public boolean isOn(String name) {
    String value = conf.getTrimmed(name, "false");
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw wrong(name, "true or false");
    }
    return Boolean.parseBoolean(value);
  }

  /** Whether someone set it, as opposed to one of Hadoop's files of defaults. */
  public boolean isChosen(String name) {
    String[] sources = conf.getPropertySources(name);
    return sources != null && !sources[sources.length - 1].endsWith("-default.xml");
  }

  public String defaultPartition() {
    return conf.get("hive.exec.default.partition.name", PartitionNames.DEFAULT_PARTITION);
  }

  private long atLeastZero(String name, long value) {
    if (value < 0) {
      throw wrong(name, "0 or more");
    }
    return value;
  }

  private UsageException wrong(String name, String expected) {
    return new UsageException(
        "The property "
            + name
            + " takes "
            + expected
            + ", not "
            + Messages.quote(conf.get(name))
            + ".");
  }
}
