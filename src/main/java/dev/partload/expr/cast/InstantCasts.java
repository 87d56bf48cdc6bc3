package dev.partload.expr.cast;

import dev.partload.expr.eval.BoxedFunction;
import dev.partload.expr.eval.Evaluator;
import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ValueText;
import dev.partload.table.value.ZoneClock;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts between instants and the wall-clock times that all functions take and give. */
final class InstantCasts {
  /** Hive's own cast would pass over the offset. */
  private static final Pattern WITH_OFFSET =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[ T]([0-9:.]+) ?(Z|[-+]\\d\\d(:?\\d\\d)?)");

  private InstantCasts() {}

  static Evaluator toWallClock(Evaluator instants, ZoneId zone) {
    return ZoneClock.isUtc(zone)
        ? new Casts.Retyped(instants, ColumnType.TIMESTAMP)
        : BoxedFunction.of(
            ColumnType.TIMESTAMP,
            List.of(instants),
            row -> LocalDateTime.ofInstant(row.time(0).toInstant(ZoneOffset.UTC), zone));
  }

  static Evaluator toInstant(Evaluator operand, ZoneId zone) {
    Evaluator wall = Casts.to(operand, ColumnType.TIMESTAMP);
    if (ZoneClock.isUtc(zone) && !operand.type().isText()) {
      return new Casts.Retyped(wall, ColumnType.INSTANT);
    }
    ZoneClock clock = new ZoneClock(zone);
    return BoxedFunction.acceptingNulls(
        ColumnType.INSTANT,
        List.of(operand, wall),
        row -> {
          Matcher parts =
              WITH_OFFSET.matcher(row.orNull(0) instanceof String text ? text.strip() : "");
          if (parts.matches()) {
            return inUtc(parts);
          }
          return row.orNull(1) == null ? null : inUtc(row.time(1), clock);
        });
  }

  private static @Nullable LocalDateTime inUtc(Matcher parts) {
    try {
      return LocalDateTime.parse(parts.group(1) + "T" + parts.group(2))
          .minusSeconds(ZoneOffset.of(parts.group(3)).getTotalSeconds());
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static LocalDateTime inUtc(LocalDateTime wall, ZoneClock clock) {
    LocalDateTime time = clock.inUtc(wall);
    if (time == null) {
      throw new BadInputException(
          Messages.quote(ValueText.of(wall, ColumnType.TIMESTAMP))
              + ": "
              + clock.objection(wall)
              + ". Give the value as text with an offset, or work in a zone with a fixed one.");
    }
    return time;
  }
}
