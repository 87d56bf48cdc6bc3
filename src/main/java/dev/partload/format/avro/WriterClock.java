package dev.partload.format.avro;

import dev.partload.format.LegacyCalendar;
import dev.partload.format.WriterKeys;
import dev.partload.table.Zones;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TimeZone;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Turns stored days and instants back into what their writer saw on its calendar and clock. */
final class WriterClock {
  static final String PROLEPTIC = "writer.proleptic";

  private final ZoneId zone;
  private final boolean isProleptic;

  /** These rules differ from java.time's before a zone's first standard time. */
  private final @Nullable TimeZone legacyRules;

  WriterClock(Function<String, @Nullable String> header, Configuration conf) {
    String ofWriter = header.apply(WriterKeys.ZONE);
    zone = Zones.named(ofWriter == null ? conf.getTrimmed(Zones.SETTING, "UTC") : ofWriter);
    isProleptic = isProleptic(header, conf);
    String legacy = header.apply(WriterKeys.LEGACY_ZONE_RULES);
    boolean isLegacy =
        legacy == null ? ofWriter == null && !isProleptic : Boolean.parseBoolean(legacy);
    legacyRules = isLegacy ? TimeZone.getTimeZone(zone) : null;
  }

  LocalDate date(int days) {
    return LocalDate.ofEpochDay(epochDay(days));
  }

  long epochDay(int days) {
    return isProleptic ? days : LegacyCalendar.toProleptic(days);
  }

  LocalDateTime time(Instant instant) {
    ZoneOffset offset =
        legacyRules == null
            ? zone.getRules().getOffset(instant)
            : ZoneOffset.ofTotalSeconds(legacyRules.getOffset(instant.toEpochMilli()) / 1000);
    LocalDateTime time = LocalDateTime.ofInstant(instant, offset);
    return date(Math.toIntExact(time.toLocalDate().toEpochDay())).atTime(time.toLocalTime());
  }

  private static boolean isProleptic(
      Function<String, @Nullable String> header, Configuration conf) {
    String ofHive = header.apply(PROLEPTIC);
    if (ofHive != null) {
      return Boolean.parseBoolean(ofHive);
    }
    // Spark has named itself since 3.0, and marks the files that it writes in the old calendar.
    String spark = header.apply(WriterKeys.SPARK_VERSION);
    return (spark == null || spark.startsWith("2."))
        ? conf.getBoolean("hive.avro.proleptic.gregorian.default", false)
        : header.apply(WriterKeys.SPARK_LEGACY_CALENDAR) == null;
  }
}
