package dev.partload.expr;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Remembers a result for each day, since millions of rows share a few thousand days. */
abstract class DayMemo<T> {
  /** Any eleven years fit without a clash. */
  static final int SLOTS = 4096;

  private final long[] days = new long[SLOTS];
  private final @Nullable Object[] results = new Object[SLOTS];

  abstract T compute(LocalDate day);

  @SuppressWarnings("unchecked")
  final T get(long epochDay) {
    int slot = (int) epochDay & (SLOTS - 1);
    Object result = results[slot];
    if (result == null || days[slot] != epochDay) {
      result = compute(LocalDate.ofEpochDay(epochDay));
      results[slot] = result;
      days[slot] = epochDay;
    }
    return (T) result;
  }
}
