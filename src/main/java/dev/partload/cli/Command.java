package dev.partload.cli;

import dev.partload.io.PartloadException;
import java.io.IOException;
import java.util.List;

/** One verb of the command line. It reports failure by throwing. */
interface Command {
  /** The usage line, then what the command does. */
  String usage();

  /** The options beyond those that every command has. */
  List<Flag.Group> flags();

  /** Whole command lines, for the help. */
  List<String> examples();

  void run(Invocation call) throws IOException, InterruptedException;

  /** Hears of any failure once the options could be read, before it is printed. */
  default void failed(Invocation call, PartloadException failure) throws IOException {}
}
