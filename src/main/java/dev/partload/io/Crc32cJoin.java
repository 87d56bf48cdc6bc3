package dev.partload.io;

/**
 * Joins the CRC32C of two runs of bytes. Hadoop's CrcUtil does that too, but is internal, and its
 * methods differ between 3.4 and 3.5.
 */
public final class Crc32cJoin {
  /** Lowest power in the highest bit. */
  private static final int POLYNOMIAL = 0x82f63b78;

  private Crc32cJoin() {}

  /** The checksum of the first bytes followed by the second. */
  public static int of(int first, int second, long secondLength) {
    // Multiplies by x to the power of eight times the length, by repeated squaring.
    int shifted = first;
    int power = 1 << (31 - 8);
    for (long left = secondLength; left > 0 && shifted != 0; left >>= 1) {
      if ((left & 1) != 0) {
        shifted = multiply(shifted, power);
      }
      power = multiply(power, power);
    }
    return shifted ^ second;
  }

  private static int multiply(int a, int b) {
    int product = 0;
    for (; a != 0; a <<= 1, b = (b >>> 1) ^ (-(b & 1) & POLYNOMIAL)) {
      product ^= (a >> 31) & b;
    }
    return product;
  }
}
