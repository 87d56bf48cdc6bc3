package dev.partload.format.parquet.write;

import dev.partload.format.parquet.file.FileSchema.Leaf;
import dev.partload.format.parquet.file.IntList;
import dev.partload.format.parquet.file.Selection;
import dev.partload.table.value.Children;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Takes rows apart, one leaf at a time, into levels and the places of the values. */
final class Shredder {
  private final IntList everyRow = new IntList();
  private final IntList present = new IntList();
  private final IntList definitions = new IntList();
  private final IntList repetitions = new IntList();
  private ColumnVector[] vectors = new ColumnVector[0];
  private int leafDefinition;
  private long requiredSteps;
  private int plainRows;

  /** The selection, like the levels, lasts until the next call. */
  Selection shred(Leaf leaf, ColumnVector column, int from, int to) {
    present.setSize(0);
    definitions.setSize(0);
    repetitions.setSize(0);
    plainRows = 0;
    ColumnVector values = follow(leaf.route(), column);
    if (!isUnderWholeStructs()) {
      leafDefinition = leaf.maxDefinition();
      requiredSteps = leaf.requiredSteps();
      for (int row = from; row < to; row++) {
        visit(0, row, 0, 0, 0);
      }
    } else if (values.noNulls) {
      plainRows = to - from;
      while (everyRow.size() < to) {
        everyRow.add(everyRow.size());
      }
      return new Selection(values, everyRow.array(), from, to, true);
    } else {
      skipNulls(values.isNull, leaf.maxDefinition(), from, to);
      boolean isRequired =
          leaf.maxDefinition() == 0 || (leaf.requiredSteps() >> (vectors.length - 1) & 1) != 0;
      if (isRequired && present.size() < to - from) {
        throw nullInRequired();
      }
    }
    return new Selection(values, present.array(), 0, present.size(), false);
  }

  void addLevelsTo(Levels pageDefinitions, Levels pageRepetitions) {
    pageDefinitions.addHighest(plainRows);
    pageDefinitions.addAll(definitions);
    pageRepetitions.addAll(repetitions);
  }

  /** Then each row has one value or null of the leaf, as if that were a column. */
  private boolean isUnderWholeStructs() {
    for (int depth = 0; depth < vectors.length - 1; depth++) {
      if (!(vectors[depth] instanceof StructColumnVector) || !vectors[depth].noNulls) {
        return false;
      }
    }
    return true;
  }

  private void skipNulls(boolean[] isNull, int whenPresent, int from, int to) {
    int[] levels = definitions.reserve(to - from);
    int[] rows = present.reserve(to - from);
    int count = 0;
    for (int row = from; row < to; row++) {
      int missing = isNull[row] ? 1 : 0;
      levels[row - from] = whenPresent - missing;
      rows[count] = row;
      count += 1 - missing;
    }
    definitions.setSize(to - from);
    present.setSize(count);
  }

  /** Notes the vectors from a column down to its leaf, and returns the leaf's. */
  private ColumnVector follow(List<Integer> route, ColumnVector column) {
    vectors = new ColumnVector[route.size()];
    vectors[0] = column;
    for (int depth = 1; depth < vectors.length; depth++) {
      vectors[depth] = Children.vector(vectors[depth - 1], route.get(depth));
    }
    return vectors[vectors.length - 1];
  }

  /** {@code collections} counts the arrays and maps that hold this value. */
  private void visit(int depth, int row, int definition, int repetition, int collections) {
    ColumnVector vector = vectors[depth];
    boolean isRequired = (requiredSteps >> depth & 1) != 0;
    int whenPresent = isRequired ? definition : definition + 1;
    if (vector.isNull[row]) {
      if (isRequired) {
        throw nullInRequired();
      }
      addEntry(definition, repetition);
    } else if (depth == vectors.length - 1) {
      addEntry(leafDefinition, repetition);
      present.add(row);
    } else if (!(vector instanceof MultiValuedColumnVector collection)) {
      visit(depth + 1, row, whenPresent, repetition, collections);
    } else if (collection.lengths[row] == 0) {
      addEntry(whenPresent, repetition);
    } else {
      int first = (int) collection.offsets[row];
      for (int i = 0; i < collection.lengths[row]; i++) {
        int repeatsAt = i == 0 ? repetition : collections + 1;
        visit(depth + 1, first + i, whenPresent + 1, repeatsAt, collections + 1);
      }
    }
  }

  private static IllegalStateException nullInRequired() {
    return new IllegalStateException(
        "Parquet cannot store a null key, or a null in a required field");
  }

  private void addEntry(int definition, int repetition) {
    definitions.add(definition);
    repetitions.add(repetition);
  }
}
