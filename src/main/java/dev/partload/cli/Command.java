package dev.partload.cli;

import dev.partload.io.PartloadException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One verb of the command line. It reports failure by throwing. */
interface Command {
  /** The usage line, then what the command does. */
  String usage();

  /** The options beyond those that every command has. */
  List<Flag.Group> flags();

  /** The options with which its help opens. */
  default List<Flag> mostUsed() {
    return List.of();
  }

  /** Its own options, then those that every command has. */
  default List<Flag.Group> allGroups() {
    List<Flag.Group> groups = new ArrayList<>(flags());
    groups.add(Flag.COMMON);
    return groups;
  }

  default List<Flag> allFlags() {
    return allGroups().stream().flatMap(group -> group.flags().stream()).toList();
  }

  /** Whole command lines, for the help. */
  List<String> examples();

  /** Whether its user can ask for any property of Hadoop's. */
  default boolean showsProperties() {
    return false;
  }

  void run(Invocation call) throws IOException, InterruptedException;

  /** Hears of any failure once the options could be read, before it is printed. */
  default void failed(Invocation call, PartloadException failure) throws IOException {}
}
