package dev.partload.delimited;

import dev.partload.table.Values;
import dev.partload.table.Words;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Dates and timestamps as in 2024-03-05 and 2024-03-05 10:20:30.125. */
final class UsualTimes {
  private static final int NO_DAY = Integer.MIN_VALUE;

  /** "0000-00-" and "00:00:00" as words, and the places of their marks. */
  private static final long DATE_PATTERN = 0x2d30302d30303030L;

  private static final long DATE_MARKS = 0xff0000ff00000000L;
  private static final long TIME_PATTERN = 0x30303a30303a3030L;
  private static final long TIME_MARKS = 0x0000ff0000ff0000L;

  /** By month, for years that begin in March. 29 February is left to the slow path. */
  private static final int[] DAYS_BEFORE = {
    0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275, 0
  };

  private static final int[] DAYS_IN = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0};
  private static final int DAYS_FROM_YEAR_0 = 719_469;

  private UsualTimes() {}

  static final class Dates implements UsualValues {
    @Override
    public int parse(
        byte[] bytes, long[] cells, int first, int rows, ColumnVector vector, int[] misses) {
      long[] values = ((LongColumnVector) vector).vector;
      int missed = 0;
      for (int row = 0; row < rows; row++) {
        long cell = cells[first + row];
        int day = epochDay(bytes, Cell.start(cell));
        values[row] = day;
        if (day == NO_DAY || Cell.length(cell) != 10) {
          misses[missed++] = row;
        }
      }
      return missed;
    }
  }

  static final class Timestamps implements UsualValues {
    private final int ignoredSuffix;

    /** The suffix is Z where that changes nothing, and else {@link Dialect#NONE}. */
    Timestamps(int ignoredSuffix) {
      this.ignoredSuffix = ignoredSuffix;
    }

    @Override
    public int parse(
        byte[] bytes, long[] cells, int first, int rows, ColumnVector vector, int[] misses) {
      int missed = 0;
      for (int row = 0; row < rows; row++) {
        long cell = cells[first + row];
        int start = Cell.start(cell);
        int day = epochDay(bytes, start);
        int second = secondOfDay(bytes, start + 11);
        int nanos = nanos(bytes, start + 19, Cell.end(cell));
        Values.setTimestamp((TimestampColumnVector) vector, row, day * 86_400L + second, nanos);
        if (day == NO_DAY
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

  private static int epochDay(byte[] bytes, int start) {
    long digits = Words.getLong(bytes, start) ^ DATE_PATTERN;
    long dayDigits = (Words.getInt(bytes, start + 8) ^ Digits.ZEROS) & 0xffff;
    long wrong = Digits.nonDigits(digits) | Digits.nonDigits(dayDigits) | (digits & DATE_MARKS);
    long pairs = digits * 10 + (digits >>> 8);
    int month = Math.min(13, (int) (pairs >>> 40) & 0xff);
    int day = (int) (dayDigits * 10 + (dayDigits >>> 8)) & 0xff;
    int year = ((int) pairs & 0xff) * 100 + ((int) pairs >>> 16 & 0xff) + ((month - 3) >> 31);
    int centuries = (year * 5243) >>> 19;
    int days = year * 365 + (year >> 2) - centuries + (centuries >> 2) + DAYS_BEFORE[month] + day;
    return wrong != 0 || ((year - 1) | (day - 1) | (DAYS_IN[month] - day)) < 0
        ? NO_DAY
        : days - DAYS_FROM_YEAR_0;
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
