package dev.partload.table.value;

import java.util.Arrays;

/** A time of day as text. */
public final class ClockText {
  public static final long NO_TIME = -1;

  private static final long NANOS_A_SECOND = 1_000_000_000;

  private ClockText() {}

  /** The nanosecond of the day in 9:05, 14:20:00.125 or 2:20 PM, or else NO_TIME. */
  public static long nanos(byte[] text, int start, int length) {
    int end = start + length;
    int halfDay = length > 2 && (text[end - 1] | ' ') == 'm' ? text[end - 2] | ' ' : 0;
    if (halfDay == 'a' || halfDay == 'p') {
      end -= text[end - 3] == ' ' ? 3 : 2;
    }

    int at = start + (length > 1 && text[start + 1] == ':' ? 1 : 2);
    if (at + 3 > end || text[at] != ':') {
      return NO_TIME;
    }
    int hour = number(text, start, at);
    int minute = number(text, at + 1, at + 3);
    int second = 0;
    int nanos = 0;
    at += 3;
    if (at + 3 <= end && text[at] == ':') {
      second = number(text, at + 1, at + 3);
      at += 3;
      if (at + 1 < end && end - at <= 10 && text[at] == '.') {
        nanos = number(text, at + 1, end);
        for (int digits = end - at - 1; digits < 9; digits++) {
          nanos *= 10;
        }
        at = end;
      }
    }

    if (halfDay != 0) {
      hour = hour < 1 || hour > 12 ? -1 : hour % 12 + (halfDay == 'p' ? 12 : 0);
    }
    return at != end
            || (hour | minute | second | nanos) < 0
            || hour > 23
            || minute > 59
            || second > 59
        ? NO_TIME
        : ((hour * 60L + minute) * 60 + second) * NANOS_A_SECOND + nanos;
  }

  /** As in a timestamp: with seconds, and with a fraction only if there is one. */
  public static byte[] print(long microOfDay) {
    return printNanos(microOfDay * 1000);
  }

  public static byte[] printNanos(long nanoOfDay) {
    byte[] text = new byte[DateText.MAX_TIMESTAMP_LENGTH];
    int end =
        DateText.clock(
            (int) (nanoOfDay / NANOS_A_SECOND), (int) (nanoOfDay % NANOS_A_SECOND), text, 0);
    return Arrays.copyOfRange(text, 1, end);
  }

  /** Negative unless all are digits. */
  private static int number(byte[] text, int start, int end) {
    int value = 0;
    for (int at = start; at < end; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return -1;
      }
      value = 10 * value + text[at] - '0';
    }
    return value;
  }
}
