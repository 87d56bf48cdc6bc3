package dev.partload.delimited.column;

import dev.partload.delimited.literal.ParseFailure;
import dev.partload.delimited.literal.TimeLayout;
import dev.partload.delimited.literal.TimeText;
import dev.partload.delimited.literal.ValueConventions;
import dev.partload.delimited.options.TimestampPattern;
import dev.partload.delimited.options.ValueOptions;
import dev.partload.table.type.ColumnType;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads dates and timestamps by the patterns that were given, or else as people write them. */
final class TimeFormats {
  private static final ParseFailure HAS_TIME =
      new ParseFailure("it has a time of day, which a date cannot hold");
  private static final ParseFailure NO_MATCH =
      new ParseFailure("it does not match --date-format or --timestamp-format");

  /** Whether the last text had a time of day. */
  boolean hadTime;

  private final @Nullable TimestampPattern dateFormat;
  private final List<TimestampPattern> timestampFormats = new ArrayList<>();

  /** Null if a pattern rules out the usual spellings. */
  private final @Nullable TimeText unpatterned;

  TimeFormats(ValueOptions options, ValueConventions.DayOrder order) {
    this(options, order, options.zone());
  }

  /** Times with an offset are moved to this zone. */
  TimeFormats(ValueOptions options, ValueConventions.DayOrder order, ZoneId zone) {
    dateFormat =
        options.dateFormat() == null
            ? null
            : new TimestampPattern(options.dateFormat(), zone, options.rules());
    for (String pattern : options.timestampFormats()) {
      timestampFormats.add(new TimestampPattern(pattern, zone, options.rules()));
    }
    unpatterned = options.contradictsIso() ? null : new TimeText(order, zone);
  }

  /** The value, or a {@link ParseFailure}. */
  Object read(String text, ColumnType type) {
    boolean isDate = type.kind() == ColumnType.Kind.DATE;
    Object time = isDate ? null : byTimestampFormats(text);
    time = time == null ? read(text) : time;
    if (isDate && time instanceof LocalDateTime found) {
      return found.toLocalTime().equals(LocalTime.MIDNIGHT) ? found.toLocalDate() : HAS_TIME;
    }
    return time;
  }

  /** A LocalDateTime or a {@link ParseFailure}. It takes no count since 1970: any number is one. */
  Object read(String text) {
    LocalDateTime time = byPatterns(text);
    if (time != null || unpatterned == null) {
      return time == null ? NO_MATCH : time;
    }
    Object read = unpatterned.read(text);
    hadTime = unpatterned.hadTime;
    return read.equals(TimeText.NO_DATE) && (dateFormat != null || !timestampFormats.isEmpty())
        ? NO_MATCH
        : read;
  }

  /**
   * What reads texts of this shape as {@link #read(String, ColumnType)} does, wherever it finds a
   * time in them. Null if there is no such layout.
   */
  @Nullable TimeLayout layoutOf(String text, ColumnType type) {
    boolean isDate = type.kind() == ColumnType.Kind.DATE;
    List<TimestampPattern> patterns = new ArrayList<>(timestampFormats);
    patterns.removeIf(pattern -> isDate && pattern.isCount());
    if (dateFormat != null) {
      patterns.add(isDate ? 0 : patterns.size(), dateFormat);
    }
    for (TimestampPattern pattern : patterns) {
      if (pattern.mayReadShapeOf(text)) {
        return pattern.layoutOf(text);
      }
    }
    return unpatterned != null
            && unpatterned.layoutOf(text) instanceof TimeLayout layout
            && layout.isReusable()
        ? layout
        : null;
  }

  /** As {@link TimestampPattern#placesToNanos}, of the first format for timestamps. */
  int placesToNanos() {
    return timestampFormats.isEmpty() ? 0 : timestampFormats.get(0).placesToNanos();
  }

  boolean neededDayOrder() {
    return unpatterned != null && unpatterned.neededOrder;
  }

  /** By a given pattern alone, or null. */
  @Nullable LocalDateTime byPatterns(String text) {
    LocalDateTime time = dateFormat == null ? null : dateFormat.read(text);
    hadTime = time == null || !time.toLocalTime().equals(LocalTime.MIDNIGHT);
    for (int i = 0; time == null && i < timestampFormats.size(); i++) {
      time = timestampFormats.get(i).isCount() ? null : timestampFormats.get(i).read(text);
    }
    return time;
  }

  @Nullable LocalDateTime byTimestampFormats(String text) {
    for (TimestampPattern format : timestampFormats) {
      LocalDateTime time = format.read(text);
      if (time != null) {
        return time;
      }
    }
    return null;
  }
}
