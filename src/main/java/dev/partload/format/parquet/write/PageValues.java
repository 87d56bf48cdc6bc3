package dev.partload.format.parquet.write;

import dev.partload.format.parquet.file.Selection;
import dev.partload.table.value.ByteBuilder;

/** Values that were copied out of batches: those of a page, or the entries of a dictionary. */
interface PageValues {
  int count();

  /** The memory that the values take at most. */
  long bytes();

  /** The memory that these would take. */
  long bytesOf(Selection selection);

  /** Takes what {@link #bytesOf} gave for them. */
  void add(Selection selection, long bytes);

  /** Keeps only the first values. */
  void truncate(int count);

  void writePlain(ByteBuilder page);
}
