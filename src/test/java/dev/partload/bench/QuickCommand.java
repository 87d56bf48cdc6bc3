package dev.partload.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A command of partload's that loads no rows, and a text that it must print. */
record QuickCommand(Launcher launcher, String expected, String... arguments) implements Entrant {
  static Map<String, QuickCommand> byName(Launcher launcher) {
    return Map.of(
        "help", new QuickCommand(launcher, "load", "--help"),
        "ddl",
            new QuickCommand(
                launcher,
                "visits",
                "sql",
                "--warehouse",
                "warehouse",
                "-e",
                "create table visits (id bigint) partitioned by (dt string); show tables"));
  }

  @Override
  public String name() {
    return "partload";
  }

  @Override
  public List<String> command(Path folder) {
    return launcher.command(arguments);
  }

  @Override
  public void check(Path folder, String printed) {
    if (!printed.contains(expected)) {
      throw new AssertionError("partload did not print " + expected + ", but:\n" + printed);
    }
  }
}
