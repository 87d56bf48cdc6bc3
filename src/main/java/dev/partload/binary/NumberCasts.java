package dev.partload.binary;

import dev.partload.table.type.ColumnType;
import dev.partload.table.value.PowersOfTen;
import dev.partload.table.value.Vectors;
import dev.partload.table.value.WideDecimalVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Casts between kinds of number in a loop each. A batch with a value that its loop cannot vouch for
 * goes the slow way, which says why it does not fit.
 */
final class NumberCasts {
  /** A double holds each integer below this, and prints it with all its digits. */
  private static final long EXACT_IN_A_DOUBLE = 1_000_000_000_000_000L;

  private static final int DIGITS_OF_A_LONG = 19;

  /** Fills the cast, and returns whether all values fitted. */
  private interface Loop {
    boolean fits(ColumnVector values, ColumnVector cast, int count);
  }

  private NumberCasts() {}

  static VectorCast of(ColumnType from, ColumnType to, VectorCast slow) {
    Loop loop = loop(from, to);
    if (loop == null) {
      return slow;
    }
    ColumnVector cast = Vectors.create(to, 1);
    return (values, count, rows) -> {
      cast.ensureSize(count, false);
      System.arraycopy(values.isNull, 0, cast.isNull, 0, count);
      cast.noNulls = values.noNulls;
      return loop.fits(values, cast, count) ? cast : slow.apply(values, count, rows);
    };
  }

  private static @Nullable Loop loop(ColumnType from, ColumnType to) {
    int places = to.scale() - from.scale();
    if (from.isInteger() && to.kind() == ColumnType.Kind.DOUBLE) {
      return NumberCasts::toDoubles;
    } else if (from.kind() == ColumnType.Kind.DOUBLE && to.isInteger()) {
      return wholeOnes(Math.min(EXACT_IN_A_DOUBLE, to.maxInteger()));
    } else if (!isExact(from) || !isExact(to) || places < 0) {
      return null;
    } else if (isLong(to)) {
      long most = to.isInteger() ? to.maxInteger() : PowersOfTen.of(to.precision()) - 1;
      return isLong(from) ? rescaled(PowersOfTen.of(places), most / PowersOfTen.of(places)) : null;
    }
    int digits = from.isInteger() ? DIGITS_OF_A_LONG : from.precision();
    return digits + places <= to.precision() ? widened(places) : null;
  }

  private static boolean toDoubles(ColumnVector values, ColumnVector cast, int count) {
    long[] longs = ((LongColumnVector) values).vector;
    for (int i = 0; i < count; i++) {
      if ((longs[i] > EXACT_IN_A_DOUBLE || longs[i] < -EXACT_IN_A_DOUBLE) && !values.isNull[i]) {
        return false;
      }
      ((DoubleColumnVector) cast).vector[i] = (double) longs[i];
    }
    return true;
  }

  /** pandas stores integers as doubles once one of them is missing. */
  private static Loop wholeOnes(long most) {
    return (values, cast, count) -> {
      double[] doubles = ((DoubleColumnVector) values).vector;
      for (int i = 0; i < count; i++) {
        long whole = (long) doubles[i];
        if ((whole > most || whole < -most || (double) whole != doubles[i]) && !values.isNull[i]) {
          return false;
        }
        ((LongColumnVector) cast).vector[i] = whole;
      }
      return true;
    };
  }

  private static Loop rescaled(long factor, long most) {
    return (values, cast, count) -> {
      long[] longs = ((LongColumnVector) values).vector;
      for (int i = 0; i < count; i++) {
        if ((longs[i] > most || longs[i] < -most) && !values.isNull[i]) {
          return false;
        }
        ((LongColumnVector) cast).vector[i] = longs[i] * factor;
      }
      return true;
    };
  }

  private static Loop widened(int places) {
    return (values, cast, count) -> {
      for (int i = 0; i < count; i++) {
        if (values instanceof WideDecimalVector wide) {
          ((WideDecimalVector) cast).setScaled(i, wide.high[i], wide.low[i], places);
        } else {
          long value = ((LongColumnVector) values).vector[i];
          ((WideDecimalVector) cast).setScaled(i, value >> 63, value, places);
        }
      }
      return true;
    };
  }

  private static boolean isExact(ColumnType type) {
    return type.isInteger() || type.kind() == ColumnType.Kind.DECIMAL;
  }

  private static boolean isLong(ColumnType type) {
    return type.isInteger() || type.isShortDecimal();
  }
}
