package dev.partload.expr;

import dev.partload.table.ColumnType;
import dev.partload.table.Values;
import dev.partload.table.Vectors;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Reads dates and times out of strings as Hive's functions do, which is laxer than its SerDe. */
final class TextToTime extends Computed {
  enum Form {
    /** A date, whatever follows it. */
    DATE,
    /** A date and a time. A time that is missing or cannot be read is midnight. */
    TIMESTAMP,
    /** As TIMESTAMP, but a time alone will do. */
    TIME_OF_DAY,
    /** A date and a time, both of which must be there. */
    DATE_AND_TIME
  }

  private static final int NONE = Integer.MIN_VALUE;

  private final Form form;
  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private int nanos;

  TextToTime(Form form, Evaluator text) {
    super(form == Form.DATE ? ColumnType.DATE : ColumnType.TIMESTAMP, List.of(text));
    this.form = form;
  }

  @Override
  void compute(ColumnVector[] in, ColumnVector out, int size) {
    BytesColumnVector text = (BytesColumnVector) in[0];
    for (int row = 0; row < size; row++) {
      if (!out.isNull[row]) {
        point(text, row);
        if (!read(out, row)) {
          Vectors.setNull(out, row);
        }
      }
    }
  }

  private void point(BytesColumnVector text, int row) {
    bytes = text.vector[row];
    at = text.start[row];
    end = at + text.length[row];
    while (at < end && (bytes[at] & 0xff) <= ' ') {
      at++;
    }
    while (at < end && (bytes[end - 1] & 0xff) <= ' ') {
      end--;
    }
  }

  private boolean read(ColumnVector out, int row) {
    int start = at;
    int day = day();
    if (form == Form.DATE) {
      longs(out)[row] = day;
      return day != NONE;
    }
    int second = day == NONE ? NONE : timeAfterDay();
    if (day == NONE && form == Form.TIME_OF_DAY) {
      at = start;
      second = time();
      day = second == NONE || at < end ? NONE : 0;
    }
    if (day == NONE || (second == NONE && form == Form.DATE_AND_TIME)) {
      return false;
    }
    long midnight = (long) day * Values.SECONDS_A_DAY;
    Values.setTimestamp(
        (TimestampColumnVector) out,
        row,
        second == NONE ? midnight : midnight + second,
        second == NONE ? 0 : nanos);
    return true;
  }

  private int day() {
    int year = number(9999);
    int month = take('-') ? number(12) : NONE;
    int day = take('-') ? number(31) : NONE;
    if (year < 0
        || month < 1
        || day < 1
        || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
      return NONE;
    }
    return (int) LocalDate.of(year, month, day).toEpochDay();
  }

  /** Hive passes over a zone after a space and a time, but takes none after a T and a time. */
  private int timeAfterDay() {
    boolean spaced = take(' ');
    int second = spaced || take('T') ? time() : NONE;
    return at == end || (spaced && (take(' ') || take('+') || take('-') || take('Z')))
        ? second
        : NONE;
  }

  private int time() {
    int hour = number(23);
    int minute = take(':') ? number(59) : NONE;
    int second = take(':') ? number(59) : NONE;
    nanos = 0;
    if (take('.')) {
      for (int unit = 100_000_000; unit > 0 && isDigit(); unit /= 10) {
        nanos += (bytes[at++] - '0') * unit;
      }
    }
    return hour < 0 || minute < 0 || second < 0 ? NONE : (hour * 60 + minute) * 60 + second;
  }

  private int number(int largest) {
    int start = at;
    int value = 0;
    while (isDigit() && at - start < 5) {
      value = value * 10 + bytes[at++] - '0';
    }
    return at == start || value > largest || isDigit() ? NONE : value;
  }

  private boolean isDigit() {
    return at < end && bytes[at] >= '0' && bytes[at] <= '9';
  }

  private boolean take(char symbol) {
    boolean found = at < end && bytes[at] == symbol;
    at += found ? 1 : 0;
    return found;
  }
}
