package dev.partload.format.parquet.write;

import static dev.partload.table.value.LittleEndian.GOLDEN_RATIO;

import dev.partload.format.parquet.file.IntList;
import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.StringWords;
import java.util.Arrays;

/** A dictionary of byte strings. Up to 24 bytes, three words and a length tell a value. */
final class BinaryDictionary extends Dictionary<BinaryValues> {
  private static final int MARKS = 4;
  private static final int TOLD_BY_MARKS = 3 * Long.BYTES;

  private static final int RECENT_BITS = 8;
  private static final int MOST_MISSES = 16;

  /** Flags and other short codes take a shorter way, through this cache. */
  private final long[] recentCodes = new long[1 << RECENT_BITS];

  private final char[] recentIds = new char[1 << RECENT_BITS];

  /** For each entry its first, middle and last word, and its length. */
  private long[] marks = new long[0];

  /** Those of a page with repeats, as far as it has been looked up. */
  private final IntList storedIds = new IntList();

  BinaryDictionary(BinaryValues entries, DictionaryBudget budget) {
    super(entries, budget, MARKS * Long.BYTES);
  }

  @Override
  void lookUp(BinaryValues page, int from, int to, int[] ids) {
    int needed = (entries.count() + to - from) * MARKS;
    if (marks.length < needed) {
      marks = Arrays.copyOf(marks, Math.max(needed, marks.length + marks.length / 2));
    }
    if (entries.count() == 0) {
      Arrays.fill(recentCodes, 0);
    }
    if (page.count() > page.stored()) {
      lookUpOnce(page, from, to, ids);
      return;
    }
    int i = from;
    for (int misses = 0;
        misses < MOST_MISSES && (i = recall(page, i, to, ids)) < to;
        misses++, i++) {
      ids[i] = idOf(page, i);
      remember(page, i, ids[i]);
    }
    for (; i < to; i++) {
      ids[i] = idOf(page, i);
    }
  }

  private void lookUpOnce(BinaryValues page, int from, int to, int[] ids) {
    storedIds.setSize(from == 0 ? 0 : storedIds.size());
    int[] known = storedIds.reserve(to - from);
    int[] order = page.order().array();
    int next = storedIds.size();
    for (int i = from; i < to; i++) {
      if (order[i] == next) {
        known[next] = idOf(page, next);
        next++;
      }
      ids[i] = known[order[i]];
    }
    storedIds.setSize(next);
  }

  /** Fills in the ids of recent codes, and returns the first other value's place, or the end. */
  private int recall(BinaryValues page, int from, int to, int[] ids) {
    byte[] bytes = page.array();
    for (int i = from; i < to; i++) {
      long code = code(bytes, page.start(i), page.end(i));
      int slot = recentSlot(code);
      if (recentCodes[slot] != code) {
        return i;
      }
      ids[i] = recentIds[slot];
    }
    return to;
  }

  private void remember(BinaryValues page, int index, int id) {
    if (page.end(index) - page.start(index) < Long.BYTES) {
      long code = code(page.array(), page.start(index), page.end(index));
      recentCodes[recentSlot(code)] = code;
      recentIds[recentSlot(code)] = (char) id;
    }
  }

  /** A value of under eight bytes, and one more than its length. No longer value gives the same. */
  private static long code(byte[] bytes, int start, int end) {
    int length = end - start;
    long value = LittleEndian.getLong(bytes, start) & ~(-1L << (Byte.SIZE * length));
    return value << Byte.SIZE | Math.min(length + 1, 0xff);
  }

  private static int recentSlot(long code) {
    return (int) ((code * GOLDEN_RATIO) >>> (Long.SIZE - RECENT_BITS));
  }

  @Override
  long hashOfEntry(int id) {
    int at = id * MARKS;
    return hash(
        entries.array(),
        entries.start(id),
        entries.end(id),
        marks[at],
        marks[at + 1],
        marks[at + 2]);
  }

  /** No branch tells short values apart by their length, since it would often be guessed wrong. */
  private int idOf(BinaryValues page, int index) {
    byte[] bytes = page.array();
    int start = page.start(index);
    int end = page.end(index);
    int length = end - start;
    int beyondFirst = length - Long.BYTES;
    int isShort = beyondFirst >> 31;
    long own = ~((long) isShort << (Byte.SIZE * length));
    beyondFirst &= ~isShort;
    long first = LittleEndian.getLong(bytes, start) & own;
    long middle = LittleEndian.getLong(bytes, start + (beyondFirst >> 1)) & own;
    long last = LittleEndian.getLong(bytes, start + beyondFirst) & own;
    int slot = firstSlot(hash(bytes, start, end, first, middle, last));
    for (int id; (id = slots[slot] - 1) >= 0; slot = (slot + 1) & (slots.length - 1)) {
      int at = id * MARKS;
      long differences =
          (marks[at] ^ first)
              | (marks[at + 1] ^ middle)
              | (marks[at + 2] ^ last)
              | (marks[at + 3] ^ length);
      if (differences == 0 && (length <= TOLD_BY_MARKS || isEntry(id, bytes, start, end))) {
        return id;
      }
    }
    int id = entries.count();
    entries.add(page, index);
    marks[id * MARKS] = first;
    marks[id * MARKS + 1] = middle;
    marks[id * MARKS + 2] = last;
    marks[id * MARKS + 3] = length;
    slots[slot] = (char) (id + 1);
    return id;
  }

  private boolean isEntry(int id, byte[] bytes, int start, int end) {
    return StringWords.areEqual(bytes, start, entries.array(), entries.start(id), end - start);
  }

  private static long hash(byte[] bytes, int start, int end, long first, long middle, long last) {
    return end - start > TOLD_BY_MARKS
        ? StringWords.hash(bytes, start, end - start)
        : mix(mix(mix(end - start, first), middle), last);
  }

  private static long mix(long hash, long word) {
    return (Long.rotateLeft(hash, 29) ^ word) * GOLDEN_RATIO;
  }
}
