package dev.partload.table;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes several bytes of an array at once, lowest byte first. */
public final class Words {
  /** A byte times this fills a word with it. */
  public static final long EACH_BYTE = 0x0101_0101_0101_0101L;

  public static final long HIGH_BITS = EACH_BYTE << 7;

  /** Eight times the digit 0. */
  public static final long ZEROS = '0' * EACH_BYTE;

  /** A word times this has a hash of it in its highest bits. */
  public static final long GOLDEN_RATIO = 0x9e37_79b9_7f4a_7c15L;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long getLong(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void putLong(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
  }

  public static int getInt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    INTS.set(bytes, at, value);
  }
}
