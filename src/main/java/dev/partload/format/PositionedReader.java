package dev.partload.format;

import dev.partload.table.value.BatchReader;

/** A reader that knows where in its file the rows lie, even if its range starts in the middle. */
public interface PositionedReader extends BatchReader {
  /** How many of the file's rows come before the last batch. */
  long position();
}
