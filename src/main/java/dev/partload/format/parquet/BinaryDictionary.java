package dev.partload.format.parquet;

import static dev.partload.table.Words.GOLDEN_RATIO;

import dev.partload.table.Words;
import java.util.Arrays;

/** A dictionary of byte strings. Up to 16 bytes, two words and a length tell a value. */
final class BinaryDictionary extends Dictionary<BinaryValues> {
  private static final int MARKS = 3;

  /** For each entry its first word, its last word and its length. */
  private long[] marks = new long[0];

  BinaryDictionary(BinaryValues entries, Budget budget) {
    super(entries, budget);
  }

  @Override
  void lookUp(BinaryValues page, int from, int to, int[] ids) {
    int needed = (entries.count() + to - from) * MARKS;
    if (marks.length < needed) {
      marks = Arrays.copyOf(marks, Math.max(needed, marks.length + marks.length / 2));
    }
    for (int i = from; i < to; i++) {
      ids[i] = idOf(page, i);
    }
  }

  @Override
  long hashOfEntry(int id) {
    return hash(
        entries.array(),
        entries.start(id),
        entries.end(id),
        marks[id * MARKS],
        marks[id * MARKS + 1]);
  }

  private int idOf(BinaryValues page, int index) {
    byte[] bytes = page.array();
    int start = page.start(index);
    int end = page.end(index);
    int length = end - start;
    long first = BinaryValues.firstWord(bytes, start, end);
    long last = length > Long.BYTES ? Words.getLong(bytes, end - Long.BYTES) : 0;
    int slot = firstSlot(hash(bytes, start, end, first, last));
    for (int id; (id = slots[slot] - 1) >= 0; slot = (slot + 1) & (slots.length - 1)) {
      int at = id * MARKS;
      if (((marks[at] ^ first) | (marks[at + 1] ^ last) | (marks[at + 2] ^ length)) == 0
          && (length <= 2 * Long.BYTES || isEntry(id, bytes, start, end))) {
        return id;
      }
    }
    int id = entries.count();
    entries.add(page, index);
    marks[id * MARKS] = first;
    marks[id * MARKS + 1] = last;
    marks[id * MARKS + 2] = length;
    slots[slot] = (char) (id + 1);
    return id;
  }

  private boolean isEntry(int id, byte[] bytes, int start, int end) {
    byte[] known = entries.array();
    int shift = entries.start(id) - start;
    for (int at = start + Long.BYTES; at < end - Long.BYTES; at += Long.BYTES) {
      if (Words.getLong(bytes, at) != Words.getLong(known, at + shift)) {
        return false;
      }
    }
    return true;
  }

  private static long hash(byte[] bytes, int start, int end, long first, long last) {
    long hash = mix(end - start, first);
    for (int at = start + Long.BYTES; at < end - Long.BYTES; at += Long.BYTES) {
      hash = mix(hash, Words.getLong(bytes, at));
    }
    return mix(hash, last);
  }

  private static long mix(long hash, long word) {
    return (Long.rotateLeft(hash, 29) ^ word) * GOLDEN_RATIO;
  }
}
