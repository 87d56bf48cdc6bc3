package dev.partload.cli;

import java.util.List;

/**
 * An option of the command line.
 *
 * @param name without dashes; a single letter takes one dash
 * @param argument what the help calls its value, or empty for a switch. One that ends in "..." may
 *     be given several times
 */
record Flag(String name, String argument, String help) {
  /** Options that the help lists under one heading. */
  record Group(String heading, List<Flag> flags) {
    Group(String heading, Flag... flags) {
      this(heading, List.of(flags));
    }
  }

  static final Flag TABLE = new Flag("table", "[DB.]NAME", "the table");

  static final Flag JSON = new Flag("json", "", "print JSON");
  static final Flag WAREHOUSE =
      new Flag("warehouse", "DIR", "the built-in catalog and its tables (./warehouse)");
  static final Flag METASTORE =
      new Flag("metastore", "URI[,URI]", "a Hive metastore instead (from hive-site.xml)");
  static final Flag CATALOG = new Flag("catalog", "URI", "an Iceberg REST catalog instead");
  static final Flag CATALOG_PROPERTY =
      new Flag("catalog-property", "KEY=VALUE...", "set a property of that catalog");
  static final Flag CATALOG_CONFIG =
      new Flag("catalog-config", "FILE", "read its properties, such as token, from a file");
  static final Flag PROPERTY = new Flag("D", "KEY=VALUE...", "set a Hadoop or Hive property");
  static final Flag VERBOSE = new Flag("verbose", "", "show Hadoop's log and stack traces");
  static final Flag HELP = new Flag("help", "", "show this help");
  static final Flag VERSION = new Flag("version", "", "show the version");
  static final Group COMMON =
      new Group(
          "Every command",
          WAREHOUSE,
          METASTORE,
          CATALOG,
          CATALOG_PROPERTY,
          CATALOG_CONFIG,
          PROPERTY,
          VERBOSE,
          HELP,
          VERSION);

  boolean takesValue() {
    return !argument.isEmpty();
  }

  boolean repeats() {
    return argument.endsWith("...");
  }

  @Override
  public String toString() {
    return (name.length() == 1 ? "-" : "--") + name;
  }
}
