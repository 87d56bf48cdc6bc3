package dev.partload.expr.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.TimeSpellings;
import dev.partload.expr.eval.VectorEvaluator;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times out of strings as Hive's functions do, which is laxer than its SerDe. In a
 * load the spellings of its columns come first, and a time that cannot be read is never midnight.
 */
public final class TextToTime extends VectorEvaluator {
  public enum Form {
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

  /** A zone's short name, or an offset. */
  private static final Pattern ZONE = Pattern.compile(" *([A-Z]{2,3}T|[+-][\\d:]+)");

  private final Form form;
  private final TimeSpellings.@Nullable Reader spelled;
  private final boolean readsIso;
  private final boolean staysInUtc;
  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private int nanos;

  public TextToTime(Form form, Evaluator text) {
    super(form == Form.DATE ? ColumnType.DATE : ColumnType.TIMESTAMP, List.of(text));
    this.form = form;
    TimeSpellings spellings = text.timeSpellings();
    spelled = spellings == null ? null : spellings.newReader();
    readsIso = spellings == null || spellings.includeIso();
    staysInUtc = spellings != null && spellings.zone().normalized().equals(ZoneOffset.UTC);
  }

  @Override
  public void compute(ColumnVector[] in, ColumnVector out, int size) {
    BytesColumnVector text = (BytesColumnVector) in[0];
    for (int row = 0; row < size; row++) {
      if (!out.isNull[row]) {
        point(text, row);
        if (!(spelled == null ? read(out, row) : readAsColumn(spelled, out, row))) {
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
    if (day == NONE) {
      at = start;
      return readTimeAlone(out, row);
    }
    int second = form == Form.DATE ? NONE : timeAfterDay();
    if (second == NONE) {
      return form != Form.DATE_AND_TIME && set(out, row, day, 0, 0);
    }
    return set(out, row, day, second, nanos);
  }

  private boolean readAsColumn(TimeSpellings.Reader reader, ColumnVector out, int row) {
    int start = at;
    int day = readsIso && end - at > 4 && bytes[at + 4] == '-' ? day() : NONE;
    if (day != NONE && at == end) {
      return set(out, row, day, 0, 0);
    }
    int second = day == NONE ? NONE : timeAfterDay();
    // The usual spellings need no string.
    if (second != NONE && at == end) {
      return set(out, row, day, second, nanos);
    }
    LocalDateTime time = reader.read(new String(bytes, start, end - start, UTF_8));
    if (time != null) {
      return set(
          out,
          row,
          time.toLocalDate().toEpochDay(),
          time.toLocalTime().toSecondOfDay(),
          time.getNano());
    }
    if (day == NONE) {
      at = start;
      return readTimeAlone(out, row);
    }
    // Hive reads a time in spite of its tail, but one without its zone would be hours off.
    boolean hasTime =
        second != NONE && !ZONE.matcher(new String(bytes, at, end - at, UTF_8)).matches();
    return (hasTime || form == Form.DATE) && set(out, row, day, second, nanos);
  }

  private boolean readTimeAlone(ColumnVector out, int row) {
    int second = form == Form.TIME_OF_DAY ? time() : NONE;
    return second != NONE && at == end && set(out, row, 0, second, nanos);
  }

  private static boolean set(ColumnVector out, int row, long day, int second, int nanos) {
    if (out instanceof TimestampColumnVector times) {
      Values.setTimestamp(times, row, day * Values.SECONDS_A_DAY + second, nanos);
    } else {
      longs(out)[row] = day;
    }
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
    if (staysInUtc && at == end - 1) {
      take('Z');
    }
    return at == end || (spaced && " +-Z".indexOf(bytes[at]) >= 0) ? second : NONE;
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
