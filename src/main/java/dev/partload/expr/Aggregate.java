package dev.partload.expr;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions that sum up a group of rows. */
public enum Aggregate {
  COUNT,
  SUM,
  MIN,
  MAX,
  AVG;

  /** Follows the name in a call that takes each value once, as in {@code count(DISTINCT x)}. */
  public static final String DISTINCT = " distinct";

  /** The aggregate that a call of this name asks for, with or without DISTINCT. */
  public static @Nullable Aggregate named(String function) {
    for (Aggregate aggregate : values()) {
      if (function.equals(aggregate.toString()) || function.equals(aggregate + DISTINCT)) {
        return aggregate;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
