package dev.partload.format.parquet.read;

import dev.partload.table.value.LittleEndian;
import java.io.IOException;
import java.util.Arrays;

/** Decodes Parquet's mix of runs and packed bits, as many values at a time as are asked for. */
final class RleDecoder {
  private static final int GROUP = 8;

  /** Four values of this width lie within a word, at whichever bit of its first byte they start. */
  private static final int WIDEST_FOR_FOUR = 14;

  private final PageBytes in;
  private final int width;

  /** The values that are left of the current run, or of the current packed ones. */
  private long left;

  private boolean isPacked;
  private int repeated;
  private long bit;

  /** Values of no bits need no bytes. */
  RleDecoder(PageBytes in, int width) throws IOException {
    if (width > Integer.SIZE) {
      throw new IOException("a page has values of " + width + " bits");
    }
    this.in = in;
    this.width = width;
    left = width == 0 ? Long.MAX_VALUE : 0;
  }

  /** For bits that are all packed and have no header, as plain booleans are. */
  static RleDecoder ofBits(PageBytes in) throws IOException {
    RleDecoder bits = new RleDecoder(in, 1);
    bits.startPacked(in.remaining());
    return bits;
  }

  /** Passes so many values if one run has them all, and they are this one. */
  boolean skips(int count, int value) throws IOException {
    findValues();
    boolean skips = !isPacked && repeated == value && left >= count;
    left -= skips ? count : 0;
    return skips;
  }

  void read(int[] values, int count) throws IOException {
    for (int done = 0; done < count; ) {
      findValues();
      int end = (int) (done + Math.min(left, count - done));
      if (isPacked) {
        unpack(values, done, end);
      } else {
        Arrays.fill(values, done, end, repeated);
      }
      left -= end - done;
      done = end;
    }
  }

  private void findValues() throws IOException {
    while (left == 0) {
      long header = in.varint() & 0xFFFF_FFFFL;
      if ((header & 1) == 1) {
        startPacked(header >>> 1);
      } else {
        isPacked = false;
        left = header >>> 1;
        repeated = (int) (LittleEndian.getLong(in.array, in.take((width + 7) / 8)) & mask());
      }
    }
  }

  /** Some writers leave out the padding of the last group. */
  private void startPacked(long groups) throws IOException {
    long length = Math.min(groups * width, in.remaining());
    isPacked = true;
    left = length == groups * width ? groups * GROUP : length * Byte.SIZE / width;
    bit = (long) in.take(length) * Byte.SIZE;
  }

  private void unpack(int[] values, int from, int to) {
    byte[] bytes = in.array;
    int bits = width;
    int mask = (int) mask();
    long at = bit;
    int i = from;
    for (int last = bits <= WIDEST_FOR_FOUR ? to - 3 : from; i < last; i += 4, at += 4L * bits) {
      long word = wordAt(bytes, at);
      values[i] = (int) word & mask;
      values[i + 1] = (int) (word >>> bits) & mask;
      values[i + 2] = (int) (word >>> (2 * bits)) & mask;
      values[i + 3] = (int) (word >>> (3 * bits)) & mask;
    }
    for (; i < to; i++, at += bits) {
      values[i] = (int) wordAt(bytes, at) & mask;
    }
    bit = at;
  }

  private long mask() {
    return (1L << width) - 1;
  }

  /** At least 57 bits from this one on. */
  static long wordAt(byte[] bytes, long bit) {
    return LittleEndian.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
  }
}
