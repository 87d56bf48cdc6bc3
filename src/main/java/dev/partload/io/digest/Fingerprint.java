package dev.partload.io.digest;

import java.io.Serializable;

/**
 * The length and checksum of some bytes.
 *
 * @param checksum their CRC32C, then their CRC32. The two polynomials share no factor, so together
 *     they are one CRC of 64 bits, and processors have instructions for both
 */
public record Fingerprint(long length, long checksum) implements Serializable {
  public static final Fingerprint EMPTY = new Fingerprint(0, 0);

  /** Lowest power in the highest bit. */
  private static final int CRC32C = 0x82f63b78;

  private static final int CRC32 = 0xedb88320;

  /**
   * Of these bytes followed by others. Hadoop's CrcUtil joins checksums too, but is internal, and
   * its methods differ between 3.4 and 3.5.
   */
  public Fingerprint then(Fingerprint next) {
    long high = shift((int) (checksum >>> 32), next.length, CRC32C);
    long low = Integer.toUnsignedLong(shift((int) checksum, next.length, CRC32));
    return new Fingerprint(length + next.length, (high << 32 | low) ^ next.checksum);
  }

  /** Of what is left of these bytes without their start. */
  public Fingerprint after(Fingerprint start) {
    long rest = length - start.length;
    return new Fingerprint(rest, checksum ^ start.then(new Fingerprint(rest, 0)).checksum);
  }

  // Written out, since the generated methods take longer to link than a small load can spare.
  @Override
  public boolean equals(Object other) {
    return other instanceof Fingerprint that && length == that.length && checksum == that.checksum;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(checksum);
  }

  /** Multiplies by x to the power of eight times the length, by repeated squaring. */
  private static int shift(int crc, long bytes, int polynomial) {
    int shifted = crc;
    int power = 1 << (31 - 8);
    for (long left = bytes; left > 0 && shifted != 0; left >>= 1) {
      if ((left & 1) != 0) {
        shifted = multiply(shifted, power, polynomial);
      }
      power = multiply(power, power, polynomial);
    }
    return shifted;
  }

  private static int multiply(int a, int b, int polynomial) {
    int product = 0;
    for (; a != 0; a <<= 1, b = (b >>> 1) ^ (-(b & 1) & polynomial)) {
      product ^= (a >> 31) & b;
    }
    return product;
  }
}
