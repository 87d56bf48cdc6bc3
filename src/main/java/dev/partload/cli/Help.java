package dev.partload.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Properties;

/** The texts of --help and --version. */
final class Help {
  private static final int WIDTH = 100;
  private static final int INDENT = 30;

  private Help() {}

  static String version() throws IOException {
    Properties build = new Properties();
    try (InputStream in =
        Help.class.getResourceAsStream("/META-INF/maven/dev.partload/partload/pom.properties")) {
      if (in != null) {
        build.load(in);
      }
    }
    return "partload " + build.getProperty("version", "(unpackaged)");
  }

  static void overview(PrintStream out) {
    out.print(
        """
        partload loads delimited text, JSON Lines, Parquet, ORC and Avro into Hive and Iceberg tables.

        Usage: partload COMMAND [options]

          load      load files into a table
          compact   merge a table's small files
          sql       run HiveQL that creates, fills and reads tables
          history   list a table's changes, and which of them can be undone
          undo      take back a load or another change
          status    show a table's recent loads, its lock and any unfinished commit
          recover   finish an interrupted commit, and remove abandoned staging

        Examples:
          partload load --table trips --create --partition city trips.csv
          partload sql -e 'select city, count(*) from trips group by city'

        'partload COMMAND --help' lists a command's options, and 'partload completion bash' or 'zsh'
        prints a script that completes them.

        Exit status: 0 done, 1 failed and a retry may work, 2 wrong call, 3 bad input,
        4 committed but not finished. After 1, 2 and 3 the table is unchanged.
        """);
  }

  static void command(PrintStream out, Command command) {
    out.println("Usage: partload " + command.usage().strip());
    out.println("\nExamples:");
    for (String example : command.examples()) {
      out.println("  partload " + example);
    }
    List<Flag> first = command.mostUsed();
    printGroup(out, "What most calls need", first);
    for (Flag.Group group : command.allGroups()) {
      printGroup(
          out,
          group.heading(),
          group.flags().stream().filter(flag -> !first.contains(flag)).toList());
    }
  }

  private static void printGroup(PrintStream out, String heading, List<Flag> flags) {
    if (!flags.isEmpty()) {
      out.println("\n" + heading + ":");
    }
    for (Flag flag : flags) {
      printWrapped(out, "  " + flag + " " + flag.argument(), flag.help());
    }
  }

  private static void printWrapped(PrintStream out, String label, String text) {
    StringBuilder line = new StringBuilder(label);
    for (String word : text.split(" ", -1)) {
      if (line.length() + 1 + word.length() > WIDTH) {
        out.println(line);
        line.setLength(0);
      }
      line.append(" ".repeat(Math.max(1, INDENT - line.length()))).append(word);
    }
    out.println(line);
  }
}
