package dev.partload.delimited.literal;

import static dev.partload.table.value.LittleEndian.ZEROS;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.DigitPrinter;
import dev.partload.table.value.Int128;
import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.PowersOfTen;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.Stream;

/**
 * Reads a number as people write it: with a sign, grouped digits, either mark and an exponent. It
 * holds the last number, and allocates nothing for it.
 */
public final class NumberText {
  /** A double holds any digits up to this many. */
  public static final int DOUBLE_DIGITS = 15;

  private static final int LONGEST = 400;
  private static final int LONGEST_EXPONENT = 4;

  /** As many digits as 64 bits always hold. */
  private static final int WORD_DIGITS = 19;

  private static final byte[] TRUE_MINUS = "\u2212".getBytes(UTF_8);

  /** Besides the mark that is not the decimal one: spaces of four widths, and two apostrophes. */
  private static final byte[][] GROUP_MARKS =
      Stream.of(",", ".", " ", "\u00a0", "\u202f", "\u2009", "'", "\u2019")
          .map(mark -> mark.getBytes(UTF_8))
          .toArray(byte[][]::new);

  /** The digits before the mark, without leading zeros. */
  public int wholeDigits;

  /** The digits after the mark. */
  public int scale;

  public boolean hasExponent;

  /**
   * Whether it is as likely a code or a phone number, such as 007, +47, 12E3, 555 123 or an IP
   * address.
   */
  public boolean looksLikeCode;

  /** Whether it has no groups, and no sign but a leading minus. */
  public boolean isPlain;

  /** 1 if it is negative, else 0. */
  public int minus;

  /** All its digits as an {@link Int128}, if {@link #hasFewDigits}. */
  public long high;

  public long low;

  /** The power of ten of the last digit. */
  public int power;

  private int digitCount;
  private int groupMark;
  private char mark;
  private byte[] text = new byte[0];
  private int first;
  private int digitsEnd;
  private int end;

  /** Room for the digits and the exponent as Java spells them. */
  private byte[] plain = new byte[0];

  /** Returns whether the text is a number with this decimal mark. */
  public boolean read(String number, char decimalMark) {
    byte[] bytes = number.getBytes(UTF_8);
    return read(DigitParser.withSlack(bytes), 0, bytes.length, decimalMark);
  }

  /** Refuses a number such as 1,234 while the mark is unsettled. */
  public boolean read(String number, ValueConventions.DecimalMark decimalMark) {
    byte[] bytes = number.getBytes(UTF_8);
    return read(DigitParser.withSlack(bytes), 0, bytes.length, decimalMark);
  }

  /** The array must have a word to spare after the text, and stay as it is while this is used. */
  public boolean read(
      byte[] bytes, int start, int limit, ValueConventions.DecimalMark decimalMark) {
    return read(bytes, start, limit, decimalMark.symbol())
        && (groupMark != ','
            || decimalMark != ValueConventions.DecimalMark.UNSETTLED
            || (!read(bytes, start, limit, ',') && read(bytes, start, limit, '.')));
  }

  private boolean read(byte[] bytes, int start, int limit, char decimalMark) {
    if (limit <= start || limit - start > LONGEST) {
      return false;
    }
    // Storing a reference costs more than comparing one.
    if (text != bytes) {
      text = bytes;
    }
    mark = decimalMark;
    end = limit;
    high = low = digitCount = groupMark = power = 0;
    hasExponent = looksLikeCode = false;
    isPlain = true;
    minus = (((bytes[start] & 0xff) ^ '-') - 1) >>> 31;
    first = start + minus;
    if ((bytes[start] < '-' || bytes[limit - 1] == '-') && minus == 0) {
      otherSign();
    }
    int at = digits(first);
    int zeros = 0;
    while (zeros < digitCount && bytes[first + zeros] == '0') {
      zeros++;
    }
    if (at < end && bytes[at] != decimalMark && (bytes[at] | 0x20) != 'e') {
      at = zeros == 0 && digitCount > 0 ? groups(at) : -1;
      if (at < 0) {
        return false;
      }
    }
    int whole = digitCount;
    boolean hasMark = at < end && bytes[at] == decimalMark;
    digitsEnd = hasMark ? digits(at + 1) : at;
    wholeDigits = whole - zeros;
    scale = digitCount - whole;
    power = -scale;
    looksLikeCode |=
        (whole > 1 && zeros > 0)
            || (!hasMark
                && (groupMark == ' '
                    || end < limit
                    || (groupMark == '.' && first == start && digitsEnd == end && isIpAddress())));
    return digitCount > 0 && (digitsEnd == end || exponent(hasMark));
  }

  /** Whether {@link #high} and {@link #low} hold all the digits. */
  public boolean hasFewDigits() {
    return digitCount <= ColumnType.MAX_PRECISION;
  }

  /** Its magnitude in units of so many decimal places. Negative if that is no long, or unsure. */
  public long unscaled(int places) {
    int shift = places + power;
    if (high != 0 || low < 0 || !hasFewDigits() || Math.abs(shift) >= WORD_DIGITS) {
      return -1;
    }
    long factor = PowersOfTen.of(Math.abs(shift));
    if (shift < 0) {
      return low % factor == 0 ? low / factor : -1;
    }
    return Math.multiplyHigh(low, factor) == 0 ? low * factor : -1;
  }

  public boolean isZero() {
    return hasFewDigits() ? (high | low) == 0 : toBigDecimal().signum() == 0;
  }

  public BigDecimal toBigDecimal() {
    int length = spellPlainly();
    BigDecimal magnitude = new BigDecimal(new String(plain, 0, length, US_ASCII));
    return minus == 0 ? magnitude : magnitude.negate();
  }

  public double toDouble() {
    double magnitude = high == 0 && hasFewDigits() ? NearestDouble.of(low, power) : Double.NaN;
    if (Double.isNaN(magnitude) && isPlain && mark == '.') {
      magnitude = JavaDoubleParser.parseDouble(text, first, end - first);
    } else if (Double.isNaN(magnitude)) {
      int length = spellPlainly();
      magnitude = JavaDoubleParser.parseDouble(plain, 0, length);
    }
    return magnitude * (1 - 2 * minus);
  }

  public float toFloat() {
    double value = toDouble();

    if (NearestDouble.roundsToNearestFloat(value)) {
      return (float) value;
    }
    int length = spellPlainly();
    return JavaFloatParser.parseFloat(plain, 0, length) * (1 - 2 * minus);
  }

  /** Whether its {@link #toDouble}, rounded to as many digits, is this number again. */
  public boolean isHeldBy(double near) {
    double magnitude = Math.abs(near);
    if (magnitude < Double.MIN_NORMAL
        ? isZero()
        : Double.isFinite(near) && (digitCount <= DOUBLE_DIGITS || surelyHasDigits(magnitude))) {
      return true;
    }
    BigDecimal exact = toBigDecimal();
    MathContext digits = new MathContext(exact.stripTrailingZeros().precision());
    return Double.isFinite(near) && new BigDecimal(near).round(digits).compareTo(exact) == 0;
  }

  private boolean surelyHasDigits(double magnitude) {
    return high == 0 && hasFewDigits() && NearestDouble.hasDigits(magnitude, low, power);
  }

  /** Takes in the digits from here on, and returns their end. */
  private int digits(int start) {
    int at = start;
    int count;
    do {
      long word = LittleEndian.getLong(text, at) ^ ZEROS;
      count = Math.min(Long.numberOfTrailingZeros(LittleEndian.nonDigits(word)) >>> 3, end - at);
      long value = DigitParser.join(DigitParser.lastOf(word, count));
      long factor = PowersOfTen.of(count);
      digitCount += count;
      if (digitCount > WORD_DIGITS) {
        high = Int128.productHigh(high, low, factor) + Int128.carry(low * factor, value);
      }
      low = low * factor + value;
      at += count;
    } while (count == Long.BYTES && at < end);
    return at;
  }

  /** A plus, a true minus, the (7.00) of accountants or the 7.00- of SAP. */
  private void otherSign() {
    byte last = text[end - 1];
    if (last == '-' || (last == ')' && text[first] == '(')) {
      first += last == ')' ? 1 : 0;
      end--;
      minus = 1;
    } else if (text[first] == '+') {
      first++;
      looksLikeCode = true;
    } else if (isAt(first, TRUE_MINUS)) {
      first += TRUE_MINUS.length;
      minus = 1;
    } else {
      return;
    }
    isPlain = false;
  }

  /** Takes the groups after the first, and returns their end, or -1 if they are not thousands. */
  private int groups(int start) {
    for (byte[] between : GROUP_MARKS) {
      if (isAt(start, between)) {
        isPlain = false;
        groupMark = between[0];
        boolean valid = digitCount <= 3;
        int at = start;
        while (isAt(at, between)) {
          int from = at + between.length;
          at = digits(from);
          // India writes 12,34,567.
          valid &= at - from == 3 || (at - from == 2 && groupMark == ',' && isAt(at, between));
        }
        return valid ? at : -1;
      }
    }
    return -1;
  }

  /** Where points group digits, 192.168.100.200 reads as a number. */
  private boolean isIpAddress() {
    if (digitCount < 10 || digitCount > 12) {
      return false;
    }
    long rest = low;
    for (int group = 0; group < 3; group++, rest /= 1000) {
      if (rest % 1000 < 100 || rest % 1000 > 255) {
        return false;
      }
    }
    return rest <= 255;
  }

  /** Returns whether the rest of the text is an exponent. */
  private boolean exponent(boolean hasMark) {
    if ((text[digitsEnd] | 0x20) != 'e') {
      return false;
    }
    hasExponent = true;
    int at = digitsEnd + 1;
    int sign = text[at] == '-' ? -1 : 1;
    if (text[at] == '-' || text[at] == '+') {
      at++;
    } else if (text[at] < 0 && isAt(at, TRUE_MINUS)) {
      at += TRUE_MINUS.length;
      sign = -1;
      isPlain = false;
    } else {
      looksLikeCode |= !hasMark;
    }
    int count = end - at;
    long digits = (LittleEndian.getLong(text, at) ^ ZEROS) << (-8 * count);
    power += sign * (int) DigitParser.join(digits);
    return count >= 1 && count <= LONGEST_EXPONENT && LittleEndian.nonDigits(digits) == 0;
  }

  private boolean isAt(int at, byte[] wanted) {
    for (int i = 0; i < wanted.length; i++) {
      if (at + i >= end || text[at + i] != wanted[i]) {
        return false;
      }
    }
    return true;
  }

  /** Puts the digits and their power into {@link #plain}, and returns the length. */
  private int spellPlainly() {
    if (plain.length == 0) {
      plain = new byte[LONGEST + 2 * Long.BYTES];
    }
    int length = 0;
    for (int at = first; at < digitsEnd; at++) {
      if (text[at] >= '0' && text[at] <= '9') {
        plain[length++] = text[at];
      }
    }
    plain[length] = 'e';
    return DigitPrinter.integer(power, plain, length + 1);
  }
}
