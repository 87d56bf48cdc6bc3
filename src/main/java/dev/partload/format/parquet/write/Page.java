package dev.partload.format.parquet.write;

import dev.partload.format.parquet.file.FileSchema.Leaf;

/** A page in the making: whole rows of one leaf, not yet encoded. */
record Page<V extends PageValues>(Levels repetitions, Levels definitions, V values) {
  Page(Leaf leaf, V values) {
    this(new Levels(leaf.maxRepetition()), new Levels(leaf.maxDefinition()), values);
  }

  /** The values and the nulls. */
  int entries() {
    return definitions.size();
  }

  void clear() {
    repetitions.clear();
    definitions.clear();
    values.truncate(0);
  }
}
