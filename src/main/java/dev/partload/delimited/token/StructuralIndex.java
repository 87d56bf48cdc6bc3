package dev.partload.delimited.token;

import static dev.partload.table.value.LittleEndian.EACH_BYTE;
import static dev.partload.table.value.LittleEndian.HIGH_BITS;

import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.Utf8;

/**
 * Lists the places in a stretch of text that may mean something: separators, quotes, escapes and
 * line ends. It looks at eight bytes at a time, with no branch that depends on them, and may list a
 * few other bytes too.
 */
final class StructuralIndex {
  private static final int WINDOW = 64 * 1024;
  private static final long LOW_BITS = 0x7f * EACH_BYTE;

  /** Added to a byte, sets its high bit unless it is a CR or less. */
  private static final long PAST_CR = (0x7f - '\r') * EACH_BYTE;

  private static final long PAST_SPACE = (0x7f - ' ') * EACH_BYTE;

  /** Multiplying by this gathers the high bits of all bytes in the top one. */
  private static final long GATHER = 0x0002040810204081L;

  /** The places in order, and then the buffer's sentinel twice. */
  final int[] marks = new int[WINDOW + 64];

  /** Where the stretch ends. */
  int limit;

  /** A bit for each byte of the stretch. */
  private final byte[] bits = new byte[WINDOW / 8];

  void build(TextBuffer text, Dialect dialect) {
    int length = Math.min(WINDOW, text.limit - text.position);
    int blocks = (length + 63) / 64;
    int separator = dialect.separator()[0];
    long allBytes;
    if (separator >= 0
        && dialect.escape() == Dialect.NONE
        && (dialect.quote() == '"' || dialect.quote() == Dialect.NONE)) {
      allBytes = findCsvMarks(text.bytes, text.position, 8 * blocks, repeated(separator));
    } else {
      allBytes = findMarks(text.bytes, text.position, 8 * blocks, dialect);
    }
    limit = text.position + length;
    if (text.position <= text.asciiEnd && Utf8.isAscii(allBytes)) {
      text.asciiEnd = limit;
    }
    int count = listBits(text.position, blocks);
    while (count > 0 && marks[count - 1] >= limit) {
      count--;
    }
    marks[count] = marks[count + 1] = text.sentinel();
  }

  /**
   * With its second bit flipped a double quote joins the control characters, so one test finds all.
   */
  private long findCsvMarks(byte[] bytes, int start, int words, long separators) {
    long all = 0;
    byte[] found = bits;
    for (int i = 0; i < words; i++) {
      long word = LittleEndian.getLong(bytes, start + 8 * i);
      long low = word & LOW_BITS;
      found[i] =
          gather((((low ^ separators) + LOW_BITS) & ((low ^ (2 * EACH_BYTE)) + PAST_SPACE)) | word);
      all |= word;
    }
    return all;
  }

  /** Returns the bits that are set in any word. */
  private long findMarks(byte[] bytes, int start, int words, Dialect dialect) {
    long all = 0;
    long separators = repeated(dialect.separator()[0]);
    long quotes = repeated(dialect.quote());
    long escapes = repeated(dialect.escape());
    long notAscii = dialect.separator()[0] < 0 || dialect.escape() < 0 ? 0 : HIGH_BITS;
    byte[] found = bits;
    for (int i = 0; i < words; i++) {
      long word = LittleEndian.getLong(bytes, start + 8 * i);
      long low = word & LOW_BITS;
      long plain =
          ((low ^ separators) + LOW_BITS)
              & ((low ^ quotes) + LOW_BITS)
              & ((low ^ escapes) + LOW_BITS);
      found[i] = gather((plain & (low + PAST_CR)) | (word & notAscii));
      all |= word;
    }
    return all;
  }

  /** A bit for each byte whose high bit is clear. */
  static byte gather(long plain) {
    return (byte) (((HIGH_BITS & ~plain) * GATHER) >>> 56);
  }

  private int listBits(int start, int blocks) {
    int count = 0;
    for (int block = 0; block < blocks; block++) {
      count = listBits(LittleEndian.getLong(bits, 8 * block), start + 64 * block, marks, count);
    }
    return count;
  }

  /**
   * Writes four places and then eight at a time, needed or not: an exact loop would be
   * mispredicted.
   */
  private static int listBits(long mask, int base, int[] marks, int count) {
    int end = count + Long.bitCount(mask);
    long left = listFour(mask, base, marks, count);
    for (int at = count + 4; left != 0; at += 8) {
      left = listFour(listFour(left, base, marks, at), base, marks, at + 4);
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
