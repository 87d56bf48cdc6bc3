package dev.partload.table.value;

import static dev.partload.table.value.LittleEndian.GOLDEN_RATIO;
import static dev.partload.table.value.LittleEndian.getLong;

/**
 * Hashes and compares strings of at least eight bytes, four words at a step. The last words
 * overlap, so that strings of like lengths take the same steps, and no branch is guessed wrong.
 */
public final class StringWords {
  private static final int STEP = 4 * Long.BYTES;

  private StringWords() {}

  /** Its highest bits are the best. */
  public static long hash(byte[] bytes, int start, int length) {
    int last = start + length - Long.BYTES;
    long hash = length;
    // With a long for a counter, the compiler does not make three loops of it.
    for (long next = start; next < start + length; next += STEP) {
      int at = (int) next;
      long front = mix(getLong(bytes, Math.min(at, last)), getLong(bytes, Math.min(at + 8, last)));
      long back =
          mix(getLong(bytes, Math.min(at + 16, last)), getLong(bytes, Math.min(at + 24, last)));
      hash = mix(hash, mix(front, back));
    }
    return hash * GOLDEN_RATIO;
  }

  public static boolean areEqual(byte[] one, int start, byte[] other, int otherStart, int length) {
    int last = length - Long.BYTES;
    long differences = 0;
    for (long next = 0; next < length; next += STEP) {
      int a = Math.min((int) next, last);
      int b = Math.min(a + 8, last);
      int c = Math.min(a + 16, last);
      int d = Math.min(a + 24, last);
      differences |=
          (getLong(one, start + a) ^ getLong(other, otherStart + a))
              | (getLong(one, start + b) ^ getLong(other, otherStart + b))
              | (getLong(one, start + c) ^ getLong(other, otherStart + c))
              | (getLong(one, start + d) ^ getLong(other, otherStart + d));
    }
    return differences == 0;
  }

  private static long mix(long first, long second) {
    return Long.rotateLeft(first * GOLDEN_RATIO, 29) + second;
  }
}
