package dev.partload.format.parquet.write;

import dev.partload.format.parquet.file.IntList;
import dev.partload.table.value.StampedStrings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The order of a page's strings, where each that is known to repeat is stored only once. */
final class Repeats {
  private static final int SLOTS = 4096;

  /** For each value, which of the stored ones it is. Empty until one may repeat. */
  final IntList order = new IntList();

  /** What the repeats would take if they were stored. */
  long bytes;

  private @Nullable StampedStrings source;
  private int[] stamps = new int[0];
  private int[] numbers = new int[0];

  /** For stored values of which nothing is known. */
  void addUnknown(int firstStored, int endStored) {
    for (int number = firstStored; number < endStored; number++) {
      order.add(number);
    }
  }

  /** Adds rows, and lists those that are to be stored, after the ones that are. */
  @SuppressWarnings("ReferenceEquality")
  void add(StampedStrings strings, int[] rows, int from, int to, int stored, IntList newRows) {
    if (stamps.length == 0) {
      stamps = new int[SLOTS];
      numbers = new int[SLOTS];
    }
    if (source != strings) {
      source = strings;

      Arrays.fill(stamps, StampedStrings.NONE);
    }
    int[] values = order.reserve(to - from);
    int next = order.size();
    int[] firsts = newRows.reserve(to - from);
    int count = 0;
    for (int i = from; i < to; i++) {
      int stamp = strings.stamps[rows[i]];
      int slot = stamp & (SLOTS - 1);
      if (stamp == StampedStrings.NONE || stamps[slot] != stamp) {
        stamps[slot] = stamp;
        numbers[slot] = stored + count;
        firsts[count++] = rows[i];
      }
      values[next++] = numbers[slot];
    }
    order.setSize(next);
    newRows.setSize(count);
  }

  void clear() {
    order.setSize(0);
    bytes = 0;
    source = null;
  }
}
