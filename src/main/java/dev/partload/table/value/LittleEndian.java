package dev.partload.table.value;

import java.nio.ByteOrder;
import java.util.Objects;
import net.jpountz.util.UnsafeUtils;

/**
 * Reads and writes several bytes of an array at once, lowest byte first. A VarHandle gives the same
 * machine code in the end, but costs a large load a quarter of a CPU second on the way there. The
 * library's access checks nothing, so the bounds are checked here.
 */
public final class LittleEndian {
  /** A byte times this fills a word with it. */
  public static final long EACH_BYTE = 0x0101_0101_0101_0101L;

  public static final long HIGH_BITS = EACH_BYTE << 7;

  /** Eight times the digit 0. */
  public static final long ZEROS = '0' * EACH_BYTE;

  /** A word times this has a hash of it in its highest bits. */
  public static final long GOLDEN_RATIO = 0x9e37_79b9_7f4a_7c15L;

  private static final boolean IS_NATIVE = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);

  /** How far past a value's end {@link #copy} may write. */
  public static final int COPY_SLACK = 48;

  private LittleEndian() {}

  /**
   * Copies one of some values, of which none is longer than {@code longest}. Short values all take
   * the same steps, since a branch on each one's length would often be guessed wrong.
   */
  public static void copy(
      byte[] source, int start, byte[] target, int at, int length, int longest) {
    if (longest > COPY_SLACK || start > source.length - COPY_SLACK) {
      System.arraycopy(source, start, target, at, length);
      return;
    }
    putLong(target, at, getLong(source, start));
    if (longest > 8) {
      putLong(target, at + 8, getLong(source, start + 8));
      putLong(target, at + 16, getLong(source, start + 16));
    }
    if (longest > 24) {
      putLong(target, at + 24, getLong(source, start + 24));
      putLong(target, at + 32, getLong(source, start + 32));
      putLong(target, at + 40, getLong(source, start + 40));
    }
  }

  public static long getLong(byte[] bytes, int at) {
    long word =
        UnsafeUtils.readLong(bytes, Objects.checkIndex(at, bytes.length - (Long.BYTES - 1)));
    return IS_NATIVE ? word : Long.reverseBytes(word);
  }

  public static void putLong(byte[] bytes, int at, long value) {
    Objects.checkIndex(at, bytes.length - (Long.BYTES - 1));
    UnsafeUtils.writeLong(bytes, at, IS_NATIVE ? value : Long.reverseBytes(value));
  }

  public static int getInt(byte[] bytes, int at) {
    int word =
        UnsafeUtils.readInt(bytes, Objects.checkIndex(at, bytes.length - (Integer.BYTES - 1)));
    return IS_NATIVE ? word : Integer.reverseBytes(word);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    Objects.checkIndex(at, bytes.length - (Integer.BYTES - 1));
    UnsafeUtils.writeInt(bytes, at, IS_NATIVE ? value : Integer.reverseBytes(value));
  }

  /**
   * Keeps so many of a word's first bytes, or all if the count is larger. It must not be negative.
   */
  public static long firstBytes(long word, int count) {
    int halfOfTheBits = Math.min(count, Long.BYTES) * (Byte.SIZE / 2);
    return word & ~(-1L << halfOfTheBits << halfOfTheBits);
  }

  /**
   * Of a word out of which {@link #ZEROS} were taken: the high bit of each byte that is more than
   * 9.
   */
  public static long nonDigits(long digits) {
    return (((digits & ~HIGH_BITS) + 0x76 * EACH_BYTE) | digits) & HIGH_BITS;
  }
}
