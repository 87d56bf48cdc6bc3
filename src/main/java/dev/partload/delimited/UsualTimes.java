package dev.partload.delimited;

import dev.partload.table.Values;
import dev.partload.table.Words;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Dates and timestamps as in 2024-03-05 and 2024-03-05 10:20:30.125. */
final class UsualTimes {
  /** "00:00:00" as a word, and the places of its colons. */
  private static final long TIME_PATTERN = 0x30303a30303a3030L;

  private static final long TIME_MARKS = 0x0000ff0000ff0000L;

  private UsualTimes() {}

  static final class Dates implements UsualValues {
 private final MonthTable months;

 Dates(MonthTable months) { this.months = months; }


    @Override
    public int parse(
        byte[] bytes, long[] cells, int first, int rows, ColumnVector vector, int[] misses) {
      long[] values = ((LongColumnVector) vector).vector;
      int missed = 0;
      for (int row = 0; row < rows; row++) {
        long cell = cells[first + row];
        int day = months.epochDay(bytes, Cell.start(cell));
        values[row] = day;
        if (day == MonthTable.NO_DAY || Cell.length(cell) != 10) {
          misses[missed++] = row;
        }
      }
      return missed;
    }
  }

  static final class Timestamps implements UsualValues {
    private final MonthTable months;
private final int ignoredSuffix;

    /** The suffix is Z where that changes nothing, and else {@link Dialect#NONE}. */
    Timestamps(MonthTable months, int ignoredSuffix) {
 this.months = months;
      this.ignoredSuffix = ignoredSuffix;
    }

    @Override
    public int parse(
        byte[] bytes, long[] cells, int first, int rows, ColumnVector vector, int[] misses) {
      int missed = 0;
      for (int row = 0; row < rows; row++) {
        long cell = cells[first + row];
        int start = Cell.start(cell);
        int day = months.epochDay(bytes, start);
        int second = secondOfDay(bytes, start + 11);
        int nanos = nanos(bytes, start + 19, Cell.end(cell));
        Values.setTimestamp((TimestampColumnVector) vector, row, day * 86_400L + second, nanos);
        if (day == MonthTable.NO_DAY
            || (second | nanos) < 0
            || (bytes[start + 10] != ' ' && bytes[start + 10] != 'T')) {
          misses[missed++] = row;
        }
      }
      return missed;
    }

    private int nanos(byte[] bytes, int start, int end) {
      int length = end - start - (end > start && bytes[end - 1] == ignoredSuffix ? 1 : 0);
      if (length == 0) {
        return 0;
      }
      if (length < 2 || length > 10 || bytes[start] != '.') {
        return -1;
      }
      return (int) (Digits.parse(bytes, start + 1, length - 1) * Digits.POWERS_OF_TEN[10 - length]);
    }
  }

  /** Negative if there is no time here. */
  private static int secondOfDay(byte[] bytes, int start) {
    long digits = Words.getLong(bytes, start) ^ TIME_PATTERN;
    long pairs = digits * 10 + (digits >>> 8);
    int hour = (int) pairs & 0xff;
    int minute = (int) (pairs >>> 24) & 0xff;
    int second = (int) (pairs >>> 48) & 0xff;
    long wrong = Digits.nonDigits(digits) | (digits & TIME_MARKS);
    return wrong != 0 || ((23 - hour) | (59 - minute) | (59 - second)) < 0
        ? -1
        : hour * 3600 + minute * 60 + second;
  }
}
