package dev.partload.delimited.literal;

import static dev.partload.table.value.LittleEndian.ZEROS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.Values;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Where the fields lie in all dates or times of one shape, that is, in texts that differ in their
 * digits alone. {@link TimeText} or a pattern finds it once, and it reads each of them.
 */
public final class TimeLayout {
  private static final ParseFailure NO_SUCH_DAY = new ParseFailure("there is no such day");
  static final ParseFailure NO_SUCH_TIME = new ParseFailure("there is no such time of day or zone");
  private static final ParseFailure OUT_OF_RANGE =
      new ParseFailure("moved to --timezone, it lies outside the years 0 to 9999");
  private static final ParseFailure UNSETTLED =
      new ParseFailure(
          "the order of day and month is not known; give --date-format, such as dd/MM/yyyy");
  private static final ParseFailure DAY_EXPECTED =
      new ParseFailure(
          "it has the month first, but the column is read with the day first; see --date-format",
          ParseFailure.Obstacle.DAY_ORDER);
  private static final ParseFailure MONTH_EXPECTED =
      new ParseFailure(
          "it has the day first, but the column is read with the month first; see --date-format",
          ParseFailure.Obstacle.DAY_ORDER);

  private static final int PAIR = 10 * 0x100 + 1;
  private static final int LARGEST_OFFSET = 18 * 3600;
  static final int DAYS_BEFORE_1970 = 719_528;

  /** The days before each month, and before the next year: in common years, and in leap years. */
  private static final int[] DAYS_BEFORE = {
    0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365,
    0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366
  };

  /** The wall-clock time that was read last. */
  public static final class Result {
    public long epochSecond;
    public int nanos;

    public LocalDateTime toDateTime() {
      return LocalDateTime.ofEpochSecond(epochSecond, nanos, ZoneOffset.UTC);
    }
  }

  // Each is made by digits(), or is 0 if the text has no such digits.
  int century;
  int year;
  int month;
  int day;
  int hour;
  int minute;
  int second;
  int offsetHours;
  int offsetMinutes;

  /** A month that has a name, and a day that goes without saying. */
  int fixedMonth;

  int fixedDay;

  /** The earliest year, from which those of two digits count on. */
  int firstYear;

  /** Null unless day and month are both numbers before the year. */
  ValueConventions.@Nullable DayOrder order;

  boolean hasTime;

  /** The hour at which AM or PM starts, or -1. */
  int halfDay = -1;

  int fractionAt;
  int fractionDigits;

  /** 1 or -1 if there is an offset, as Z is too. */
  int offsetSign;

  @Nullable ZoneId region;

  final ZoneId zone;

  /** Times with an offset or a region are moved to the zone. */
  TimeLayout(ZoneId zone) {
    this.zone = zone;
  }

  /** A field of one or two digits: its place, above the factor that joins them. */
  static int digits(int at, int count) {
    return at << 16 | (count == 2 ? PAIR : 0x100);
  }

  static int placeOf(int field) {
    return field >> 16;
  }

  static boolean covers(int field, int at) {
    return field != 0 && (placeOf(field) == at || field == digits(at - 1, 2));
  }

  /** The value of the two digits that start these bytes. */
  static int pair(int bytes) {
    return ((bytes & 0x0f0f) * PAIR) >> 8 & 0xff;
  }

  /** The seconds of the offset without their sign, or -1 if there is no such offset. */
  int offset(byte[] bytes, int start) {
    int minutes = value(offsetMinutes, bytes, start);
    int offset = 3600 * value(offsetHours, bytes, start) + 60 * minutes;
    return minutes > 59 || offset > LARGEST_OFFSET ? -1 : offset;
  }

  /** Reads one text of this shape: a LocalDateTime, or a {@link ParseFailure}. */
  public Object read(String text) {
    Result result = new Result();
    ParseFailure failure = read(DigitParser.withSlack(text.getBytes(UTF_8)), 0, result);
    return failure == null ? result.toDateTime() : failure;
  }

  /** Whether its texts have an offset or a region. */
  public boolean namesInstants() {
    return offsetSign != 0 || region != null;
  }

  /** Whether it suits every text of its shape. The digits of Etc/GMT+5 are no field. */
  public boolean isReusable() {
    return region == null || region.getId().chars().noneMatch(Character::isDigit);
  }

  /** Reads a text of this shape, after which the array has a word to spare. Null if all is well. */
  public @Nullable ParseFailure read(byte[] bytes, int start, Result result) {
    int years = 100 * value(century, bytes, start) + value(year, bytes, start);
    if (century == 0) {
      years = firstYear + Math.floorMod(years - firstYear, 100);
    }
    int months = value(month, bytes, start) + fixedMonth;
    int days = value(day, bytes, start) + fixedDay;
    if (order == ValueConventions.DayOrder.UNSETTLED && months != days) {
      return UNSETTLED;
    }
    int sinceYearZero = dayNumber(years, months, days);
    if (sinceYearZero < 0 || years < firstYear) {
      return order == null || dayNumber(years, days, months) < 0
          ? NO_SUCH_DAY
          : order == ValueConventions.DayOrder.DAY_FIRST ? DAY_EXPECTED : MONTH_EXPECTED;
    }
    result.epochSecond = (long) (sinceYearZero - DAYS_BEFORE_1970) * Values.SECONDS_A_DAY;
    result.nanos = 0;
    return hasTime ? addTime(bytes, start, result) : null;
  }

  /** The wall-clock time in a zone at an instant, both in seconds since 1970. */
  public static long inZone(long instant, ZoneId zone) {
    return instant
        + (zone instanceof ZoneOffset fixed
                ? fixed
                : zone.getRules().getOffset(Instant.ofEpochSecond(instant)))
            .getTotalSeconds();
  }

  private @Nullable ParseFailure addTime(byte[] bytes, int start, Result result) {
    int hours = value(hour, bytes, start);
    int minutes = value(minute, bytes, start);
    int seconds = value(second, bytes, start);
    if (halfDay >= 0) {
      if (hours < 1 || hours > 12) {
        return TimeText.NO_DATE;
      }
      hours = hours % 12 + halfDay;
    }
    result.nanos = fractionDigits > 0 ? nanos(bytes, start + fractionAt) : 0;
    if (result.nanos < 0) {
      return TimeText.NO_DATE;
    }
    if (((23 - hours) | (59 - minutes) | (59 - seconds)) < 0) {
      return NO_SUCH_TIME;
    }
    result.epochSecond += hours * 3600L + minutes * 60L + seconds;
    return namesInstants() ? move(bytes, start, result) : null;
  }

  private @Nullable ParseFailure move(byte[] bytes, int start, Result result) {
    if (region == null) {
      int offset = offset(bytes, start);
      if (offset < 0) {
        return NO_SUCH_TIME;
      }
      result.epochSecond = inZone(result.epochSecond - (long) offsetSign * offset, zone);
    } else if (!region.equals(zone)) {
      result.epochSecond = inZone(result.toDateTime().atZone(region).toEpochSecond(), zone);
    }
    return TimeText.isInRange(result.epochSecond) ? null : OUT_OF_RANGE;
  }

  /** Negative if some digit past the ninth counts. */
  private int nanos(byte[] bytes, int at) {
    long digits =
        LittleEndian.firstBytes(
            LittleEndian.getLong(bytes, at) ^ ZEROS, Math.min(fractionDigits, 8));
    for (int i = 9; i < fractionDigits; i++) {
      if (bytes[at + i] != '0') {
        return -1;
      }
    }
    return 10 * (int) DigitParser.join(digits) + (fractionDigits > 8 ? bytes[at + 8] - '0' : 0);
  }

  private static int value(int field, byte[] bytes, int start) {
    return ((LittleEndian.getInt(bytes, start + placeOf(field)) & 0x0f0f) * field) >> 8 & 0xff;
  }

  /** Counts from the first day of the year 0. Negative if there is no such day. */
  static int dayNumber(int year, int month, int day) {
    if (month < 1 || month > 12) {
      return -1;
    }
    int leapDays = leapYearsBefore(year);
    int at = 13 * (leapYearsBefore(year + 1) - leapDays) + month;
    int dayOfYear = DAYS_BEFORE[at - 1] + day;
    return day < 1 || dayOfYear > DAYS_BEFORE[at] ? -1 : 365 * year + leapDays + dayOfYear - 1;
  }

  private static int leapYearsBefore(int year) {
    int centuries = (year + 99) / 100;
    return ((year + 3) >> 2) - centuries + ((centuries + 3) >> 2);
  }
}
