package dev.partload.delimited;

import java.io.Serializable;

/** The two things about a column's values that no single value can be trusted to tell. */
record Spelling(DecimalMark decimalMark, DayOrder dayOrder) implements Serializable {
  static final int COUNT = 9;
  static final Spelling UNSETTLED = new Spelling(DecimalMark.UNSETTLED, DayOrder.UNSETTLED);

  /** Unsettled is read as a point, but a number such as 1,234 is refused. */
  enum DecimalMark {
    UNSETTLED,
    POINT,
    COMMA;

    char symbol() {
      return this == COMMA ? ',' : '.';
    }
  }

  /** For dates with the year last. They are refused while it is unsettled. */
  enum DayOrder {
    UNSETTLED,
    MONTH_FIRST,
    DAY_FIRST
  }

  /** A number below {@link #COUNT} that no other spelling has. */
  @SuppressWarnings("EnumOrdinal")
  int index() {
    return decimalMark.ordinal() * 3 + dayOrder.ordinal();
  }

  /** This, with whatever it leaves open taken from another. */
  Spelling or(Spelling other) {
    return new Spelling(
        decimalMark == DecimalMark.UNSETTLED ? other.decimalMark : decimalMark,
        dayOrder == DayOrder.UNSETTLED ? other.dayOrder : dayOrder);
  }
}
