package dev.partload.job.rows;

import dev.partload.table.Words;

/** The numbers and lengths of which rows are made. Arrays need {@link #SLACK} bytes to spare. */
final class RowBytes {
  /** Numbers and short strings move as whole words, and so reach past their own end. */
  static final int SLACK = Words.COPY_SLACK + Long.BYTES;

  static final int LONGEST_NUMBER = 1 + Long.BYTES;
  static final int LONGEST_LENGTH = 1 + Integer.BYTES;

  private static final int LONG_LENGTH = 255;

  /** By a number's first byte: the bits that belong to it. */
  private static final long[] MASKS = new long[16];

  static {
    for (int size = 1; size <= Long.BYTES; size++) {
      MASKS[size + 1] = -1L >>> (Long.SIZE - Byte.SIZE * size);
    }
  }

  private RowBytes() {}

  /** Returns the position after the number. No branch depends on its size. */
  static int putNumber(byte[] bytes, int at, long value) {
    long zigzag = (value << 1) ^ (value >> 63);
    int size = (Long.SIZE + 15 - Long.numberOfLeadingZeros(zigzag)) >>> 3;
    bytes[at] = (byte) size;
    Words.putLong(bytes, at + 1, zigzag);
    return at + size;
  }

  static long number(byte[] bytes, int at) {
    long zigzag = Words.getLong(bytes, at + 1) & MASKS[bytes[at] & 15];
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  static int afterNumber(byte[] bytes, int at) {
    return at + bytes[at];
  }

  /** Returns the position after the length. */
  static int putLength(byte[] bytes, int at, int length) {
    if (length < LONG_LENGTH - 1) {
      bytes[at] = (byte) (length + 1);
      return at + 1;
    }
    bytes[at] = (byte) LONG_LENGTH;
    Words.putInt(bytes, at + 1, length);
    return at + LONGEST_LENGTH;
  }

  static int sizeOfLength(int length) {
    return length < LONG_LENGTH - 1 ? 1 : LONGEST_LENGTH;
  }

  static int length(byte[] bytes, int at) {
    int first = bytes[at] & 0xff;
    return first < LONG_LENGTH ? first - 1 : Words.getInt(bytes, at + 1);
  }

  static int afterLength(byte[] bytes, int at) {
    return at + (bytes[at] == (byte) LONG_LENGTH ? LONGEST_LENGTH : 1);
  }

  /** The position after a length and the bytes that it counts. */
  static int afterBytes(byte[] bytes, int at) {
    return afterLength(bytes, at) + length(bytes, at);
  }
}
