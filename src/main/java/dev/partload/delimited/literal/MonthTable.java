package dev.partload.delimited.literal;

import static dev.partload.table.value.LittleEndian.GOLDEN_RATIO;

import dev.partload.table.value.LittleEndian;

/** Remembers where months start, by the text of their six digits. */
public final class MonthTable {
  private static final int SLOT_BITS = 12;

  private final long[] texts = new long[1 << SLOT_BITS];
  private final int[] months = new int[1 << SLOT_BITS];

  /**
   * The epoch day before the month's first, above five bits for its length. 0 if it is no month.
   */
  int find(long yearAndMonth) {
    int slot = (int) ((yearAndMonth * GOLDEN_RATIO) >>> (Long.SIZE - SLOT_BITS));
    return texts[slot] == yearAndMonth ? months[slot] : learn(yearAndMonth, slot);
  }

  private int learn(long text, int slot) {
    long digits = (text ^ LittleEndian.ZEROS) << 16;
    int number = (int) DigitParser.join(digits);
    int year = number / 100;
    int month = number % 100;
    // Not every pattern has a year 0.
    if (LittleEndian.nonDigits(digits) != 0 || year == 0 || month < 1 || month > 12) {
      return 0;
    }
    int first = TimeLayout.dayNumber(year, month, 1);
    int length = month == 12 ? 31 : TimeLayout.dayNumber(year, month + 1, 1) - first;
    texts[slot] = text;
    months[slot] = (first - TimeLayout.DAYS_BEFORE_1970 - 1) << 5 | length;
    return months[slot];
  }
}
