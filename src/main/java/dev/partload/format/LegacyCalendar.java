package dev.partload.format;

import java.time.LocalDate;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * The calendar of java.util, which is Julian before 15 October 1582. A conversion keeps the year,
 * month and day, and changes the day's number. Hive's CalendarUtils is a year out before the year
 * 1, which the first hours of that year are in UTC.
 */
public final class LegacyCalendar {
  /** 15 October 1582, from which the two calendars agree. */
  public static final int FIRST_GREGORIAN_DAY = -141_427;

  private static final int SKIPPED_DAYS = 10;
  private static final long MILLIS_A_DAY = 86_400_000;

  private LegacyCalendar() {}

  /** Whether a proleptic day is one of those that the legacy calendar skips. */
  public static boolean lacks(long epochDay) {
    return epochDay < FIRST_GREGORIAN_DAY && epochDay >= FIRST_GREGORIAN_DAY - SKIPPED_DAYS;
  }

  public static int fromProleptic(int epochDay) {
    if (epochDay >= FIRST_GREGORIAN_DAY) {
      return epochDay;
    }
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    Calendar calendar = newCalendar();
    calendar.set(date.getYear(), date.getMonthValue() - 1, date.getDayOfMonth());
    return (int) Math.floorDiv(calendar.getTimeInMillis(), MILLIS_A_DAY);
  }

  /** A leap day that only the Julian calendar has becomes 1 March. */
  public static int toProleptic(int epochDay) {
    if (epochDay >= FIRST_GREGORIAN_DAY) {
      return epochDay;
    }
    Calendar calendar = newCalendar();
    calendar.setTimeInMillis(epochDay * MILLIS_A_DAY);
    int year = calendar.get(Calendar.YEAR);
    LocalDate month =
        LocalDate.of(
            calendar.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            calendar.get(Calendar.MONTH) + 1,
            1);
    return (int) month.toEpochDay() + calendar.get(Calendar.DAY_OF_MONTH) - 1;
  }

  private static Calendar newCalendar() {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
    calendar.clear();
    return calendar;
  }
}
