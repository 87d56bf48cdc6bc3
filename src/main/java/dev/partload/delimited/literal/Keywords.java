package dev.partload.delimited.literal;

import static dev.partload.table.value.LittleEndian.EACH_BYTE;
import static dev.partload.table.value.LittleEndian.GOLDEN_RATIO;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.table.value.LittleEndian;
import java.util.Arrays;

/** Finds one of a few words of up to eight characters, in either case, with one look-up. */
public final class Keywords {
  private static final int SLOT_BITS = 6;

  private final long[] words = new long[1 << SLOT_BITS];
  private final int[] lengths = new int[1 << SLOT_BITS];
  private final int[] indexes = new int[1 << SLOT_BITS];
  private final byte[] singles = new byte[256];
  private long multiplier = GOLDEN_RATIO;

  public Keywords(String... texts) {
    while (!fill(texts)) {
      multiplier *= GOLDEN_RATIO;
    }
    byte[] single = new byte[Long.BYTES];
    for (int i = 0; i < singles.length; i++) {
      single[0] = (byte) i;
      singles[i] = (byte) lookUp(single, 0, 1);
    }
  }

  /** The place of the text among the words, or -1. */
  public int find(byte[] bytes, int start, int length) {
    return length == 1 ? singles[bytes[start] & 0xff] : lookUp(bytes, start, length);
  }

  public int find(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return find(DigitParser.withSlack(bytes), 0, bytes.length);
  }

  private int lookUp(byte[] bytes, int start, int length) {
    long word = lowerCase(bytes, start, length);
    int slot = slot(word);
    return words[slot] == word && lengths[slot] == length ? indexes[slot] : -1;
  }

  /** Returns false if two words share a slot. */
  private boolean fill(String[] texts) {
    Arrays.fill(lengths, -1);
    for (int i = 0; i < texts.length; i++) {
      long word = lowerCase(DigitParser.withSlack(texts[i].getBytes(UTF_8)), 0, texts[i].length());
      int slot = slot(word);
      if (lengths[slot] >= 0) {
        return false;
      }
      words[slot] = word;
      lengths[slot] = texts[i].length();
      indexes[slot] = i;
    }
    return true;
  }

  private int slot(long word) {
    return (int) ((word * multiplier) >>> (Long.SIZE - SLOT_BITS));
  }

  private static long lowerCase(byte[] bytes, int start, int length) {
    long word = LittleEndian.firstBytes(LittleEndian.getLong(bytes, start), length);
    return word | (word & 0x40 * EACH_BYTE) >>> 1;
  }
}
