package dev.partload.expr.eval;

import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What an expression knows besides its row. It is fixed by the driver, so that all tasks agree.
 *
 * @param zone relates epoch times to wall-clock times
 * @param timeSpellings those of a load's columns, or null to read times in text as Hive does
 */
public record ExprContext(
    ZoneId zone, Instant now, String database, @Nullable TimeSpellings timeSpellings)
    implements Serializable {
  public ExprContext(ZoneId zone, Instant now, String database) {
    this(zone, now, database, null);
  }

  /** A load refuses some results that HiveQL gives as Hive does. */
  public boolean isLoad() {
    return timeSpellings != null;
  }
}
