package dev.partload.format;

import static dev.partload.table.value.LittleEndian.GOLDEN_RATIO;

import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.StringWords;
import java.util.Arrays;

/** Numbers distinct strings in the order in which they come. */
public final class StringDictionary {
  private static final int FIRST_SLOTS = 256;
  private static final int BYTES_AN_ENTRY = 40;

  /** One after another, with slack after the last. */
  private final ByteBuilder strings = new ByteBuilder(0);

  /** For each string its hash, and then its start above its length. */
  private long[] entries = new long[0];

  /** An open hash table of ids plus one. Its size is a power of two. */
  private int[] slots = new int[FIRST_SLOTS];

  private int size;

  public int size() {
    return size;
  }

  public byte[] bytes() {
    return strings.array();
  }

  public int start(int id) {
    return (int) (entries[2 * id + 1] >>> Integer.SIZE);
  }

  public int length(int id) {
    return (int) entries[2 * id + 1];
  }

  public int stringBytes() {
    return strings.size();
  }

  public long heldBytes() {
    return strings.size() + (long) size * BYTES_AN_ENTRY;
  }

  /** A word must be readable at the string's start, however short it is. */
  public int idOf(byte[] bytes, int start, int length) {
    long hash =
        length > Long.BYTES
            ? StringWords.hash(bytes, start, length)
            : shortHash(bytes, start, length);
    int slot = firstSlot(hash);
    for (int id; (id = slots[slot] - 1) >= 0; slot = (slot + 1) & (slots.length - 1)) {
      if (entries[2 * id] == hash
          && length(id) == length
          && (length <= Long.BYTES
              || StringWords.areEqual(bytes, start, strings.array(), start(id), length))) {
        return id;
      }
    }
    return add(slot, hash, bytes, start, length);
  }

  public void clear() {
    strings.setSize(0);
    size = 0;
    slots = new int[FIRST_SLOTS];
  }

  private int add(int slot, long hash, byte[] bytes, int start, int length) {
    if (2 * size == entries.length) {
      entries = Arrays.copyOf(entries, 4 * size + 16);
    }
    entries[2 * size] = hash;
    entries[2 * size + 1] = (long) strings.size() << Integer.SIZE | length;
    strings.reserve(length + LittleEndian.COPY_SLACK);
    strings.write(bytes, start, length);
    slots[slot] = ++size;
    if (3 * size > slots.length) {
      grow();
    }
    return size - 1;
  }

  private int firstSlot(long hash) {
    return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1));
  }

  private void grow() {
    slots = new int[(slots.length < 1 << 16 ? 4 : 2) * slots.length];
    for (int id = 0; id < size; id++) {
      int slot = firstSlot(entries[2 * id]);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = id + 1;
    }
  }

  /** Two strings of one length cannot share it, since the product is one to one. */
  private static long shortHash(byte[] bytes, int start, int length) {
    return LittleEndian.firstBytes(LittleEndian.getLong(bytes, start), length) * GOLDEN_RATIO;
  }
}
