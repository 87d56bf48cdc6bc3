package dev.partload.format.orc;

import java.util.Arrays;

/** A growing array of numbers, which hot loops use directly. */
final class LongList {
  long[] values = new long[0];
  int size;

  /** Makes room for so many more, and returns the array. */
  long[] reserve(int more) {
    if (values.length - size < more) {
      values = Arrays.copyOf(values, Math.max(size + more, 2 * values.length));
    }
    return values;
  }

  void add(long value) {
    reserve(1)[size++] = value;
  }

  void add(long[] source, int from, int to) {
    System.arraycopy(source, from, reserve(to - from), size, to - from);
    size += to - from;
  }

  long bytes() {
    return (long) size * Long.BYTES;
  }
}
