package dev.partload.delimited;

import static dev.partload.table.Words.ZEROS;

import dev.partload.table.PowersOfTen;
import dev.partload.table.Words;
import java.util.Arrays;

/**
 * The fastest path for numbers, which most values of most columns take: up to eight characters, no
 * sign, and always as many digits after the mark.
 */
final class ShortNumbers {
  /** More digits after the mark leave no room for one before it. */
  static final int LONGEST_SCALE = 6;

  private final long markByte;
  private final long markPattern;
  private final long beforeMark;
  private final long factor;
  private final long largest;

  /** By a text's length, the least that its digits may be. Nothing passes at a wrong length. */
  private final long[] least = new long[16];

  /** Takes digits of at most {@code largest}, and stores them times the factor. */
  ShortNumbers(int scale, int mark, long factor, long largest, UsualNumbers.Typing typing) {
    this.factor = factor;
    this.largest = largest;
    int shift = 8 * (7 - scale);
    markByte = scale == 0 ? 0 : 0xffL << shift;
    markPattern = ((long) (mark ^ '0') << shift) & markByte;
    beforeMark = scale == 0 ? 0 : (1L << shift) - 1;
    Arrays.fill(least, Long.MAX_VALUE);
    for (int whole = 1, length = scale == 0 ? 1 : scale + 2; length <= 8; whole++, length++) {
      boolean allowsLeadingZero = whole == 1 || typing == UsualNumbers.Typing.DECLARED;
      least[length] = allowsLeadingZero ? 0 : PowersOfTen.of(whole + scale - 1);
    }
  }

  /** As {@link UsualValues#parse}. */
  int parse(byte[] bytes, long[] cells, int first, int rows, long[] values, int[] misses) {
    int missed = 0;
    for (int row = 0; row < rows; row++) {
      long cell = cells[first + row];
      int length = Cell.length(cell);
      long text = ((Words.getLong(bytes, Cell.start(cell)) ^ ZEROS) << (-8 * length)) ^ markPattern;
      // Adding 255 times the digits before the mark moves them up a byte, into its place.
      long value = Digits.join(text + (text & beforeMark) * 255);
      values[row] = value * factor;
      long outOfRange = ((value - least[length & 15]) | (largest - value)) >>> 63;
      if ((Digits.nonDigits(text) | (text & markByte) | outOfRange | (length >> 4)) != 0) {
        misses[missed++] = row;
      }
    }
    return missed;
  }
}
