package dev.partload.table.value;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the instants of a zone's wall-clock times. Both are in seconds since 1970. */
public final class ZoneClock {
  /** For a time that the clocks skip, or show twice. */
  public static final long NO_INSTANT = Long.MIN_VALUE;

  private final ZoneId zone;

  // The times around the last one, among which the clocks do not change.
  private long first;
  private long end;
  private int offset;

  public ZoneClock(ZoneId zone) {
    this.zone = zone;
  }

  public static boolean isUtc(ZoneId zone) {
    return zone.normalized().equals(ZoneOffset.UTC);
  }

  public long instantOf(long wallSecond) {
    if (wallSecond < first || wallSecond >= end) {
      ZoneRules rules = zone.getRules();
      List<ZoneOffset> offsets = rules.getValidOffsets(time(wallSecond));
      if (offsets.size() != 1) {
        return NO_INSTANT;
      }
      offset = offsets.get(0).getTotalSeconds();
      Instant instant = Instant.ofEpochSecond(wallSecond - offset);
      ZoneOffsetTransition before = rules.previousTransition(instant.plusSeconds(1));
      ZoneOffsetTransition after = rules.nextTransition(instant);
      first =
          before == null
              ? Long.MIN_VALUE
              : before.toEpochSecond()
                  + Math.max(offset, before.getOffsetBefore().getTotalSeconds());
      end =
          after == null
              ? Long.MAX_VALUE
              : after.toEpochSecond() + Math.min(offset, after.getOffsetAfter().getTotalSeconds());
    }
    return wallSecond - offset;
  }

  /** The time in UTC, or null if there is not exactly one. */
  public @Nullable LocalDateTime inUtc(LocalDateTime wall) {
    long instant = instantOf(wall.toEpochSecond(ZoneOffset.UTC));
    return instant == NO_INSTANT ? null : time(instant).withNano(wall.getNano());
  }

  /** Why a time has no instant. */
  public String objection(LocalDateTime wall) {
    return "the clocks of "
        + zone
        + (zone.getRules().getValidOffsets(wall).isEmpty()
            ? " skip this time"
            : " show this time twice")
        + ", and the column holds instants";
  }

  private static LocalDateTime time(long second) {
    return LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
  }
}
