package dev.partload.format.parquet;

import java.util.Arrays;

/** A growing array of ints. */
final class IntList {
  private int[] values = new int[0];
  private int size;

  int[] array() {
    return values;
  }

  int size() {
    return size;
  }

  void add(int value) {
    reserve(1)[size++] = value;
  }

  /** Makes room for so many more, and returns the array. */
  int[] reserve(int more) {
    if (values.length - size < more) {
      values = Arrays.copyOf(values, Math.max(size + more, 2 * values.length));
    }
    return values;
  }

  void setSize(int size) {
    this.size = size;
  }
}
