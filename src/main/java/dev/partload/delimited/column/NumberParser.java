package dev.partload.delimited.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.delimited.literal.Keywords;
import dev.partload.delimited.literal.NumberText;
import dev.partload.delimited.literal.ParseFailure;
import dev.partload.delimited.literal.ValueConventions;
import dev.partload.delimited.token.ByteSearch;
import dev.partload.delimited.token.Cell;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Int128;
import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.PowersOfTen;
import dev.partload.table.value.WideDecimalVector;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** Fits numbers as people write them to a type, and refuses those that would lose something. */
final class NumberParser extends LiteralParser {
  private static final ParseFailure NO_NUMBER =
      new ParseFailure(
          "it is not a number; mend or remove the row, or name the value with --null if it stands for a missing one");
  private static final ParseFailure TWO_READINGS =
      new ParseFailure("its comma may group digits or start a fraction; give --decimal-separator");

  private static final Keywords SPECIALS = new Keywords("nan", "inf", "infinity");

  private final NumberText number = new NumberText();
  private final ColumnType type;
  private final ValueConventions.DecimalMark mark;
  private final boolean isFloating;
  private final boolean isInteger;
  private final boolean isLong;
  private final int scale;
  private final PlainNumbers plain;
  private int blocksWithoutShort;

  /** The largest unscaled value of a type that is held in a long. */
  private final long largest;

  private final @Nullable ShortNumbers[] byScale = new ShortNumbers[ShortNumbers.LONGEST_SCALE + 1];

  NumberParser(ColumnType type, ValueConventions.DecimalMark mark, Typing typing) {
    super(typing);
    this.type = type;
    this.mark = mark;
    isFloating = type.isFloating();
    isInteger = type.isInteger();
    isLong = isInteger || type.isShortDecimal();
    scale = type.scale();
    largest = isLong ? PlainNumbers.largest(type) : 0;
    plain = new PlainNumbers(type, mark.symbol(), typing);
  }

  /** NaN or an infinity, in the spellings of Java, Python, R and PostgreSQL. */
  static @Nullable Double special(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    double value = special(Arrays.copyOf(bytes, bytes.length + Cell.SLACK), 0, bytes.length);
    return value == 0 ? null : value;
  }

  /** 0 for any other text. */
  private static double special(byte[] bytes, int start, int end) {
    int first = bytes[start] == '-' || bytes[start] == '+' ? start + 1 : start;
    int word = SPECIALS.find(bytes, first, end - first);
    if (word > 0) {
      return bytes[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    return word == 0 && first == start ? Double.NaN : 0;
  }

  /** Takes the loop for short numbers if the block's first are such, while it leaves few. */
  @Override
  int parseCommon(
      byte[] bytes, long[] cells, int first, int rows, ColumnVector vector, int[] misses) {
    if (!isLong
        || Cell.length(model(cells, first, rows)) > Long.BYTES
        || blocksWithoutShort-- > 0) {
      return plain.parse(bytes, cells, first, rows, vector, misses);
    }
    int places =
        Math.min(
            mostPlaces(bytes, cells, first, rows), Math.min(scale, ShortNumbers.LONGEST_SCALE));
    ShortNumbers loop = byScale[places];
    if (loop == null) {
      long factor = PowersOfTen.of(scale - places);
      loop =
          byScale[places] =
              new ShortNumbers(places, mark.symbol(), factor, largest / factor, typing);
    }
    int left = loop.parse(bytes, cells, first, rows, ((LongColumnVector) vector).vector, misses);
    blocksWithoutShort =
        left > rows / 4 && countNumbers(bytes, cells, first, misses, left) > rows / 4
            ? BLOCKS_OF_REST
            : 0;
    return left;
  }

  /** Of a block's first few short numbers. The longest may have lost a last zero, as in JSON. */
  private int mostPlaces(byte[] bytes, long[] cells, int first, int rows) {
    int most = 0;
    for (int row = 0, seen = 0; row < rows && seen < MODELS && most < scale; row++) {
      long cell = cells[first + row];
      int point = ByteSearch.first(LittleEndian.getLong(bytes, Cell.start(cell)), mark.symbol());
      most = Math.max(most, Math.min(Cell.length(cell), Long.BYTES) - 1 - point);
      seen += Math.min(1, Cell.length(cell));
    }
    return most;
  }

  private static int countNumbers(byte[] bytes, long[] cells, int first, int[] rows, int count) {
    int numbers = 0;
    for (int i = 0; i < count; i++) {
      long cell = cells[first + rows[i]];
      // Nulls are empty, or start with a letter or a backslash.
      numbers += (-Cell.length(cell) & (bytes[Cell.start(cell)] - 'A')) >>> 31;
    }
    return numbers;
  }

  @Override
  boolean store(byte[] bytes, int start, int end, ColumnVector vector, int row) {
    if (!number.read(bytes, start, end, mark)) {
      // To inference, Nan is a name.
      if (!isFloating
          || typing == Typing.HIVE
          || (typing == Typing.INFERRED && bytes[start] == 'N' && bytes[end - 1] == 'n')) {
        return false;
      }
      double special = special(bytes, start, end);
      ((DoubleColumnVector) vector).vector[row] = special;
      return special != 0;
    } else if (typing != Typing.DECLARED && !suitsTyping()) {
      return false;
    } else if (isFloating) {
      double value = floating();
      ((DoubleColumnVector) vector).vector[row] = value;
      return isInRange(value) && (typing != Typing.INFERRED || number.isHeldBy(value));
    } else if (!isLong) {
      return storeWide((WideDecimalVector) vector, row);
    }
    long magnitude = number.unscaled(scale);
    ((LongColumnVector) vector).vector[row] = (magnitude ^ -number.minus) + number.minus;
    return magnitude >= 0 && magnitude <= largest;
  }

  /** The value as an object, or a {@link ParseFailure} that says why it does not fit. */
  Object read(String text) {
    if (!number.read(text, mark)) {
      return otherThanNumber(text);
    }
    long magnitude = isInteger ? number.unscaled(0) : -1;
    if (magnitude >= 0 && magnitude <= largest) {
      return number.minus == 0 ? magnitude : -magnitude;
    } else if (!isFloating) {
      return isInteger
          ? integer(number.toBigDecimal(), type)
          : decimal(number.toBigDecimal(), type);
    }
    double value = floating();
    if (!isInRange(value)) {
      return outOfRange(type);
    }
    return type.kind() == ColumnType.Kind.FLOAT ? (Object) (float) value : (Object) value;
  }

  private boolean suitsTyping() {
    return (typing == Typing.HIVE ? number.isPlain : !number.looksLikeCode)
        && (isFloating || (!number.hasExponent && number.scale <= scale));
  }

  private double floating() {
    return type.kind() == ColumnType.Kind.FLOAT ? number.toFloat() : number.toDouble();
  }

  private boolean isInRange(double value) {
    return value == 0 ? number.isZero() : !Double.isInfinite(value);
  }

  private boolean storeWide(WideDecimalVector vector, int row) {
    int places = scale + number.power;
    if (places > type.precision() || !number.hasFewDigits()) {
      return false;
    }
    vector.setScaled(row, number.high, number.low, Math.max(0, places));
    // Zeros past the scale may go.
    for (int extra = -places; extra > 0; extra--) {
      if (!vector.dropZero(row)) {
        return false;
      }
    }
    if (!Int128.fitsDigits(
        number.high, number.low, Math.min(ColumnType.MAX_PRECISION, type.precision() - places))) {
      return false;
    }
    if (number.minus == 1) {
      vector.negate(row);
    }
    return true;
  }

  private Object otherThanNumber(String text) {
    Double special = isFloating ? special(text) : null;
    if (special != null) {
      return special;
    }
    if (number.read(text, mark.symbol())) {
      return TWO_READINGS;
    }
    char other = mark.symbol() == '.' ? ',' : '.';
    return number.read(text, other)
        ? new ParseFailure(
            "the column's decimal separator is '"
                + mark.symbol()
                + "'; if it should be '"
                + other
                + "', give --decimal-separator",
            isInteger && number.scale > 0
                ? ParseFailure.Obstacle.THE_VALUE
                : ParseFailure.Obstacle.DECIMAL_MARK)
        : NO_NUMBER;
  }

  private static Object decimal(BigDecimal value, ColumnType type) {
    if (value.signum() != 0
        && value.precision() - value.scale() > type.precision() - type.scale()) {
      return outOfRange(type);
    }
    if (value.scale() > type.scale() && value.stripTrailingZeros().scale() > type.scale()) {
      return new ParseFailure("it has more decimal places than " + type + " holds");
    }
    return value.setScale(type.scale());
  }

  private static Object integer(BigDecimal value, ColumnType type) {
    if (value.scale() > 0 && value.stripTrailingZeros().scale() > 0) {
      return new ParseFailure("it has a fraction, which " + type + " cannot hold");
    }
    boolean fits =
        value.compareTo(BigDecimal.valueOf(type.maxInteger())) <= 0
            && value.compareTo(BigDecimal.valueOf(~type.maxInteger())) >= 0;
    return fits ? value.longValue() : outOfRange(type);
  }

  private static ParseFailure outOfRange(ColumnType type) {
    return new ParseFailure("it is out of range for " + type);
  }
}
