package dev.partload.format.avro;

import dev.partload.format.LegacyCalendar;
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
  static final String ZONE = "writer.time.zone";
  static final String PROLEPTIC = "writer.proleptic";
  static final String LEGACY_ZONE_RULES = "writer.zone.conversion.legacy";

  private final ZoneId zone;
  private final boolean isProleptic;

  /** These rules differ from java.time's before a zone's first standard time. */
  private final @Nullable TimeZone legacyRules;

  WriterClock(Function<String, @Nullable String> header, Configuration conf) {
    String ofWriter = header.apply(ZONE);
    String ofSession = conf.getTrimmed("hive.local.time.zone", "LOCAL");
    String otherwise = ofSession.equalsIgnoreCase("LOCAL") ? "UTC" : ofSession;
    zone = ZoneId.of(ofWriter == null ? otherwise : ofWriter, ZoneId.SHORT_IDS);
    isProleptic = isProleptic(header, conf);
    String legacy = header.apply(LEGACY_ZONE_RULES);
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
    String spark = header.apply("org.apache.spark.version");
    return (spark == null || spark.startsWith("2."))
        ? conf.getBoolean("hive.avro.proleptic.gregorian.default", false)
        : header.apply("org.apache.spark.legacyDateTime") == null;
  }
}
