package dev.partload.delimited.literal;

import static dev.partload.table.value.LittleEndian.HIGH_BITS;

import dev.partload.delimited.token.Cell;
import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.Values;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/**
 * Reads the times of a block that are like one of them: of its shape, but for AM or PM, and with
 * its offset. It takes a step at a time over all rows, since a processor overlaps more rows of
 * short loops than of a long one.
 */
public final class FixedWidthTimes {
  private static final int LONGEST = 48;

  private final MonthTable months;

  // For each byte: what it should be, or 0 for a digit; and what, added to the difference, sets
  // its high bit if it is wrong. Bytes that are not checked have nothing added.
  private final byte[] pattern = new byte[LONGEST];
  private final byte[] headroom = new byte[LONGEST];

  private int length;
  private int halfDayAt;

  /** What the offset and the zone add to each time. */
  private int shift;

  public FixedWidthTimes(MonthTable months) {
    this.months = months;
  }

  /**
   * Stores the cells that are like the model, which has this layout. Lists the rows that it leaves,
   * and returns how many, or -1 if the layout is not for these loops.
   */
  public int parse(
      TimeLayout layout,
      long model,
      byte[] bytes,
      long[] cells,
      int first,
      int rows,
      ColumnVector vector,
      int[] misses) {
    if (!suits(layout)
        || layout.hasTime != vector instanceof TimestampColumnVector
        || !imitate(layout, bytes, model)) {
      return -1;
    }
    // Until the end, a row's place here is negative if it is to be left.
    int[] wrong = misses;
    Arrays.fill(wrong, 0, rows, 0);
    for (int at = 0; at < length; at += 2 * Long.BYTES) {
      checkShape(at, bytes, cells, first, rows, wrong);
    }
    if (vector instanceof TimestampColumnVector times) {
      days(layout, bytes, cells, first, rows, times.time, wrong);
      fractions(layout, bytes, cells, first, rows, times.nanos);
      clocks(layout, bytes, cells, first, rows, times, wrong);
    } else {
      days(layout, bytes, cells, first, rows, ((LongColumnVector) vector).vector, wrong);
    }
    return listNegative(wrong, rows);
  }

  /** A method of its own, or the compiler would take its caller for hot and compile all again. */
  private static int listNegative(int[] places, int rows) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      if (places[row] < 0) {
        places[count++] = row;
      }
    }
    return count;
  }

  /** A year of four digits, a month and a day of two, and perhaps a time such as 10:20:30. */
  private static boolean suits(TimeLayout layout) {
    int hourAt = TimeLayout.placeOf(layout.hour);
    return layout.order != ValueConventions.DayOrder.UNSETTLED
        && isPair(layout.century, TimeLayout.placeOf(layout.year) - 2)
        && isPair(layout.month, TimeLayout.placeOf(layout.month))
        && isPair(layout.day, TimeLayout.placeOf(layout.day))
        && (!layout.hasTime
            || (isPair(layout.hour, hourAt)
                && isPair(layout.minute, hourAt + 3)
                && isPair(layout.second, hourAt + 6)))
        && layout.fractionDigits <= 9
        && layout.region == null
        && (layout.offsetSign == 0 || layout.zone instanceof ZoneOffset);
  }

  private static boolean isPair(int field, int at) {
    return field == TimeLayout.digits(at, 2);
  }

  private boolean imitate(TimeLayout layout, byte[] bytes, long model) {
    int start = Cell.start(model);
    length = Cell.length(model);
    int offset = layout.offset(bytes, start);
    if (length > LONGEST || offset < 0) {
      return false;
    }
    shift =
        layout.offsetSign == 0
            ? 0
            : (int) TimeLayout.inZone((long) -layout.offsetSign * offset, layout.zone);
    Arrays.fill(headroom, (byte) 0);
    int halfDays = 0;
    for (int at = 0; at < length; at++) {
      byte b = bytes[start + at];
      boolean varies =
          b >= '0'
              && b <= '9'
              && !TimeLayout.covers(layout.offsetHours, at)
              && !TimeLayout.covers(layout.offsetMinutes, at);
      pattern[at] = varies ? (byte) '0' : b;
      headroom[at] = (byte) (varies ? 0x76 : 0x7f);
      if (layout.halfDay >= 0
          && at + 1 < length
          && ((b | 0x20) == 'a' || (b | 0x20) == 'p')
          && (bytes[start + at + 1] | 0x20) == 'm') {
        headroom[at] = 0;
        halfDayAt = at;
        halfDays++;
      }
    }
    return layout.halfDay < 0 || halfDays == 1;
  }

  private void checkShape(int at, byte[] bytes, long[] cells, int first, int rows, int[] wrong) {
    long patternA = LittleEndian.getLong(pattern, at);
    long patternB = LittleEndian.getLong(pattern, at + Long.BYTES);
    long roomA = LittleEndian.getLong(headroom, at);
    long roomB = LittleEndian.getLong(headroom, at + Long.BYTES);
    long checkedA = roomA << 1 & HIGH_BITS;
    long checkedB = roomB << 1 & HIGH_BITS;
    long size = Cell.of(0, length) >>> Integer.SIZE;
    for (int row = 0; row < rows; row++) {
      long cell = cells[first + row];
      long a = LittleEndian.getLong(bytes, Cell.start(cell) + at) ^ patternA;
      long b = LittleEndian.getLong(bytes, Cell.start(cell) + at + Long.BYTES) ^ patternB;
      long faults = (((a + roomA) | a) & checkedA) | (((b + roomB) | b) & checkedB);
      if ((faults | ((cell & ~Cell.QUOTED) >>> Integer.SIZE ^ size)) != 0) {
        wrong[row] = -1;
      }
    }
  }

  private void days(
      TimeLayout layout,
      byte[] bytes,
      long[] cells,
      int first,
      int rows,
      long[] days,
      int[] wrong) {
    int yearAt = TimeLayout.placeOf(layout.century);
    int monthAt = TimeLayout.placeOf(layout.month);
    int dayAt = TimeLayout.placeOf(layout.day);
    MonthTable table = months;
    for (int row = 0; row < rows; row++) {
      int start = Cell.start(cells[first + row]);
      int month =
          table.find(
              (LittleEndian.getInt(bytes, start + yearAt) & 0xffff_ffffL)
                  | (LittleEndian.getInt(bytes, start + monthAt) & 0xffffL) << 32);
      int day = TimeLayout.pair(LittleEndian.getInt(bytes, start + dayAt));
      days[row] = (long) (month >> 5) + day;
      wrong[row] |= (day - 1) | ((month & 31) - day);
    }
  }

  private static void fractions(
      TimeLayout layout, byte[] bytes, long[] cells, int first, int rows, int[] nanos) {
    int count = layout.fractionDigits;
    if (count == 0) {
      Arrays.fill(nanos, 0, rows, 0);
      return;
    }
    int fractionAt = layout.fractionAt;
    long mask = LittleEndian.firstBytes(0x0f * LittleEndian.EACH_BYTE, Math.min(count, 8));
    for (int row = 0; row < rows; row++) {
      int at = Cell.start(cells[first + row]) + fractionAt;
      nanos[row] =
          10 * (int) DigitParser.join(LittleEndian.getLong(bytes, at) & mask)
              + (count > 8 ? bytes[at + 8] & 0x0f : 0);
    }
  }

  /** Finds the days in the vector, and adds the times to them. */
  private void clocks(
      TimeLayout layout,
      byte[] bytes,
      long[] cells,
      int first,
      int rows,
      TimestampColumnVector times,
      int[] wrong) {
    int hourAt = TimeLayout.placeOf(layout.hour);
    boolean hasHalfDay = layout.halfDay >= 0;
    for (int row = 0; row < rows; row++) {
      int start = Cell.start(cells[first + row]);
      long digits = LittleEndian.getLong(bytes, start + hourAt) & 0x0f0f_000f_0f00_0f0fL;
      long pairs = digits * 10 + (digits >>> 8);
      int hour = (int) pairs & 0xff;
      int minute = (int) (pairs >>> 24) & 0xff;
      int second = (int) (pairs >>> 48) & 0xff;
      int faults = (23 - hour) | (59 - minute) | (59 - second);
      if (hasHalfDay) {
        int letter = (bytes[start + halfDayAt] & 0xff) | 0x20;
        int afternoon = letter >> 4 & 1;
        faults |= (hour - 1) | (12 - hour) | -(letter ^ ('a' + ('p' - 'a') * afternoon));
        hour = (hour & (hour - 12) >> 31) + 12 * afternoon;
      }
      long time =
          times.time[row] * Values.SECONDS_A_DAY + hour * 3600L + minute * 60L + second + shift;
      Values.setTimestamp(times, row, time, times.nanos[row]);
      wrong[row] |= TimeText.isInRange(time) ? faults : -1;
    }
  }
}
