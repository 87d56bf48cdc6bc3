package dev.partload.delimited.column;

import dev.partload.delimited.literal.ParseFailure;
import dev.partload.delimited.literal.ValueConventions;
import dev.partload.delimited.options.ValueOptions;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ZoneClock;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/**
 * Reads times for a column of instants, which holds them in UTC. One with an offset never passes
 * through the wall clock of --timezone, where two instants can be one time.
 */
final class InstantFormats {
  /** Moves times with an offset to UTC, and leaves the others as they are. */
  final TimeFormats inUtc;

  final ZoneClock clock;
  private final TimeFormats elsewhere;

  InstantFormats(ValueOptions options, ValueConventions.DayOrder order) {
    inUtc = new TimeFormats(options, order, ZoneOffset.UTC);
    elsewhere = new TimeFormats(options, order, ZoneOffset.ofHours(1));
    clock = new ZoneClock(options.zone());
  }

  /** The time in UTC, or a {@link ParseFailure}. */
  Object read(String text) {
    Object read = inUtc.read(text, ColumnType.TIMESTAMP);
    // Whatever its spelling, a text has no offset if the zone that it is read for does not matter.
    if (read instanceof LocalDateTime wall
        && wall.equals(elsewhere.read(text, ColumnType.TIMESTAMP))) {
      LocalDateTime time = clock.inUtc(wall);
      return time != null
          ? time
          : new ParseFailure(
              clock.objection(wall) + "; give the value an offset, or --timezone a fixed one");
    }
    return read;
  }
}
