package dev.partload.delimited;

import dev.partload.table.Words;

/**
 * Lists the places in a stretch of text that may mean something: separators, quotes, escapes and
 * line ends. It looks at eight bytes at a time, with no branch that depends on them, and may list a
 * few other bytes too.
 */
final class MarkIndex {
  private static final int WINDOW = 64 * 1024;
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7f * EACH_BYTE;
  private static final long HIGH_BITS = EACH_BYTE << 7;

  /** Added to a byte, sets its high bit unless it is a CR or less. */
  private static final long PAST_CR = (0x7f - '\r') * EACH_BYTE;

  /** Multiplying by this gathers the high bits of all bytes in the top one. */
  private static final long GATHER = 0x0002040810204081L;

  /** The places in order, and then the buffer's sentinel twice. */
  final int[] marks = new int[WINDOW + 64];

  /** Where the stretch ends. */
  int limit;

  private final long[] masks = new long[WINDOW / 64];

  void build(TextBuffer text, Dialect dialect) {
    int length = Math.min(WINDOW, text.limit - text.position);
    int blocks = (length + 63) / 64;
    findMasks(text.bytes, text.position, blocks, dialect);
    if (length % 64 != 0) {
      masks[blocks - 1] &= (1L << length) - 1;
    }
    int count = listBits(text.position, blocks);
    marks[count] = marks[count + 1] = text.sentinel();
    limit = text.position + length;
  }

  private void findMasks(byte[] bytes, int start, int blocks, Dialect dialect) {
    int first = dialect.separator()[0];
    long separators = repeated(first);
    long quotes = repeated(dialect.quote());
    long escapes = repeated(dialect.escape());
    long notAscii = first < 0 || dialect.escape() < 0 ? 0 : HIGH_BITS;
    for (int block = 0; block < blocks; block++) {
      masks[block] = mask(bytes, start + 64 * block, separators, quotes, escapes, notAscii);
    }
  }

  private static long mask(
      byte[] bytes, int start, long separators, long quotes, long escapes, long notAscii) {
    long mask = 0;
    for (int i = 0; i < 8; i++) {
      long word = Words.getLong(bytes, start + 8 * i);
      long low = word & LOW_BITS;
      long plain =
          ((low ^ separators) + LOW_BITS)
              & ((low ^ quotes) + LOW_BITS)
              & ((low ^ escapes) + LOW_BITS)
              & (low + PAST_CR);
      long found = HIGH_BITS & ~(plain | (word & notAscii));
      mask |= ((found * GATHER) >>> 56) << (8 * i);
    }
    return mask;
  }

  private int listBits(int start, int blocks) {
    int count = 0;
    for (int block = 0; block < blocks; block++) {
      count = listBits(masks[block], start + 64 * block, marks, count);
    }
    return count;
  }

  /**
   * Writes twelve places at a time, needed or not: a loop of exact length would be mispredicted.
   */
  private static int listBits(long mask, int base, int[] marks, int count) {
    int end = count + Long.bitCount(mask);
    long bits = mask;
    for (int at = count; at < end; at += 12) {
      bits =
          listFour(
              listFour(listFour(bits, base, marks, at), base, marks, at + 4), base, marks, at + 8);
    }
    return end;
  }

  private static long listFour(long first, int base, int[] marks, int at) {
    long second = first & (first - 1);
    long third = second & (second - 1);
    long fourth = third & (third - 1);
    marks[at] = base + Long.numberOfTrailingZeros(first);
    marks[at + 1] = base + Long.numberOfTrailingZeros(second);
    marks[at + 2] = base + Long.numberOfTrailingZeros(third);
    marks[at + 3] = base + Long.numberOfTrailingZeros(fourth);
    return fourth & (fourth - 1);
  }

  private static long repeated(int value) {
    return (value & 0x7f) * EACH_BYTE;
  }
}
