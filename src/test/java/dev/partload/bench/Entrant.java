package dev.partload.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One side of a race. It works in a folder of its own, and writes its table into "t" there. */
interface Entrant {
  String TABLE = "t";

  String name();

  /** Fills the folder with what every run starts from. This is not timed. */
  default void prepare(Path folder) throws IOException {}

  List<String> command(Path folder) throws IOException;

  /** Throws if a run has left or printed something wrong. */
  default void check(Path folder, String printed) throws IOException {}
}
