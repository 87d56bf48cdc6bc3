package dev.partload.job.rows;

import dev.partload.table.value.LittleEndian;

/** The numbers and lengths of which rows are made. Arrays need {@link #SLACK} bytes to spare. */
final class RowBytes {
  /** Numbers and short strings move as whole words, and so reach past their own end. */
  static final int SLACK = LittleEndian.COPY_SLACK + Long.BYTES;

  static final int LONGEST_NUMBER = 1 + Long.BYTES;
  static final int LONGEST_LENGTH = 1 + Integer.BYTES;

  // First bytes that no length has. See RepeatEncoder.
  static final int REPEAT = 253;
  static final int DEFINITION = 254;

  private static final int LONG_LENGTH = 255;

  /** A number's lowest bits are its size in bytes, or {@link #WHOLE}. */
  private static final int SIZE_BITS = 3;

  /** In place of a size: all eight bytes follow. */
  private static final int WHOLE = (1 << SIZE_BITS) - 1;

  private RowBytes() {}

  /** Returns the position after the number. No branch tells the sizes up to 45 bits apart. */
  static int putNumber(byte[] bytes, int at, long value) {
    int bits = Long.SIZE + 1 - Long.numberOfLeadingZeros(value ^ (value >> 63));
    int size = (bits + SIZE_BITS + 7) >>> 3;
    if (size >= WHOLE) {
      return putWhole(bytes, at, value);
    }
    LittleEndian.putLong(bytes, at, value << SIZE_BITS | size);
    return at + size;
  }

  /** For bits that are seldom short. */
  static int putWhole(byte[] bytes, int at, long value) {
    bytes[at] = WHOLE;
    LittleEndian.putLong(bytes, at + 1, value);
    return at + LONGEST_NUMBER;
  }

  static long number(byte[] bytes, int at) {
    long word = LittleEndian.getLong(bytes, at);
    int size = (int) word & WHOLE;
    int spare = -Byte.SIZE * size;
    return size == WHOLE
        ? LittleEndian.getLong(bytes, at + 1)
        : word << spare >> (spare + SIZE_BITS);
  }

  static int afterNumber(byte[] bytes, int at) {
    int size = bytes[at] & WHOLE;
    return at + (size == WHOLE ? LONGEST_NUMBER : size);
  }

  /** Returns the position after the length. */
  static int putLength(byte[] bytes, int at, int length) {
    if (length < REPEAT - 1) {
      bytes[at] = (byte) (length + 1);
      return at + 1;
    }
    bytes[at] = (byte) LONG_LENGTH;
    LittleEndian.putInt(bytes, at + 1, length);
    return at + LONGEST_LENGTH;
  }

  static int sizeOfLength(int length) {
    return length < REPEAT - 1 ? 1 : LONGEST_LENGTH;
  }

  static int length(byte[] bytes, int at) {
    int first = bytes[at] & 0xff;
    return first < LONG_LENGTH ? first - 1 : LittleEndian.getInt(bytes, at + 1);
  }

  static int afterLength(byte[] bytes, int at) {
    return at + (bytes[at] == (byte) LONG_LENGTH ? LONGEST_LENGTH : 1);
  }

  /** The position after a length and the bytes that it counts. */
  static int afterBytes(byte[] bytes, int at) {
    return afterLength(bytes, at) + length(bytes, at);
  }
}
