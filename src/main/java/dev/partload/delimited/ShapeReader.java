package dev.partload.delimited;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;

/** Finds the {@link Shape} of single values, under one spelling. */
final class ShapeReader {
  /** A double holds any digits up to this many. */
  private static final int DOUBLE_DIGITS = 15;

  private static final BigDecimal LARGEST_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

  /** NaN and the infinities have more digits than any decimal. */
  private static final Shape SPECIAL =
      new Shape(Shape.Kind.NUMBER, Short.MAX_VALUE, 0, true, true, false);

  private final SpelledNumbers numbers;
  private final SpelledTimes times;

  ShapeReader(ValueOptions options, Spelling spelling) {
    numbers = new SpelledNumbers(spelling.decimalMark());
    times = new SpelledTimes(options, spelling.dayOrder());
  }

  /** Of a text that is not null and has no spaces around it. */
  Shape of(String text) {
    if (times.byPatterns(text) == null) {
      NumberText number = numbers.scan(text);
      if (number != null) {
        return number.looksLikeCode ? Shape.TEXT : of(number);
      } else if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
        return Shape.of(Shape.Kind.BOOLEAN);
      } else if (!(times.read(text) instanceof LocalDateTime)) {
        return ofWord(text);
      }
    }
    return Shape.of(times.hadTime ? Shape.Kind.TIMESTAMP : Shape.Kind.DATE);
  }

  /** Whether the last date was one of those whose day and month depend on their order. */
  boolean neededDayOrder() {
    return times.neededDayOrder();
  }

  /** A row of totals must not turn a column into text: it is to be refused. Nan is a name. */
  private static Shape ofWord(String text) {
    if (TotalsRow.isLabel(text)) {
      return Shape.NOTHING;
    }
    return !text.equals("Nan") && SpelledNumbers.special(text) != null ? SPECIAL : Shape.TEXT;
  }

  private static Shape of(NumberText number) {
    if (!number.hasExponent && number.wholeDigits + number.scale <= DOUBLE_DIGITS) {
      return new Shape(Shape.Kind.NUMBER, number.wholeDigits, number.scale, false, true, true);
    }
    BigDecimal exact = number.toBigDecimal();

    return new Shape(
        Shape.Kind.NUMBER,
        Math.max(0, exact.precision() - exact.scale()),
        Math.max(0, exact.scale()),
        number.hasExponent,
        fitsDouble(exact, number.toDouble()),
        exact.abs().compareTo(LARGEST_LONG) <= 0);
  }

  private static boolean fitsDouble(BigDecimal exact, double near) {
    if (!Double.isFinite(near)) {
      return false;
    }
    return (exact.precision() <= DOUBLE_DIGITS && Math.abs(near) >= Double.MIN_NORMAL)
        || new BigDecimal(near)
                .round(new MathContext(exact.stripTrailingZeros().precision()))
                .compareTo(exact)
            == 0;
  }
}
