package dev.partload.format.parquet;

import static dev.partload.table.Values.SECONDS_A_DAY;

import dev.partload.format.LegacyCalendar;
import dev.partload.format.WriterKeys;
import dev.partload.table.Zones;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/** Turns a file's days and instants back into the dates and wall-clock times that were written. */
final class WriterClock {
  private final ZoneId sessionZone;
  private final ZoneId int96Zone;
  private final boolean hasLegacyDates;
  private final boolean hasLegacyInt96;
  private final boolean hasLegacyInt64;
  private final TimeZone legacyZoneRules;
  private final boolean hasLegacyZoneRules;

  /** The session's zone stands in where the writer converted to UTC and did not name its own. */
  WriterClock(FileMetaData footer, ZoneId sessionZone) {
    this.sessionZone = sessionZone;
    Map<String, String> keys = new HashMap<>();
    if (footer.isSetKey_value_metadata()) {
      for (KeyValue key : footer.key_value_metadata) {
        keys.put(key.key, Objects.requireNonNullElse(key.value, ""));
      }
    }
    String writer = Objects.requireNonNullElse(footer.created_by, "");
    boolean isJava = writer.equals("parquet-mr") || writer.startsWith("parquet-mr version");
    String spark = keys.get(WriterKeys.SPARK_VERSION);
    if (spark != null && !spark.startsWith("2.")) {
      hasLegacyDates = keys.containsKey(WriterKeys.SPARK_LEGACY_CALENDAR);
      hasLegacyInt64 = hasLegacyDates;
      hasLegacyInt96 = spark.startsWith("3.0.") || keys.containsKey("org.apache.spark.legacyINT96");
      hasLegacyZoneRules = hasLegacyInt96;
    } else {
      String proleptic = keys.get(Footer.PROLEPTIC);
      hasLegacyDates = proleptic == null ? isJava : !Boolean.parseBoolean(proleptic);
      hasLegacyInt64 = spark != null;
      hasLegacyInt96 = isJava || proleptic != null;
      String rules = keys.get(WriterKeys.LEGACY_ZONE_RULES);
      hasLegacyZoneRules =
          rules == null ? !keys.containsKey(WriterKeys.ZONE) : Boolean.parseBoolean(rules);
    }
    String zone = keys.get(WriterKeys.ZONE);
    ZoneId unnamed = isJava ? sessionZone : ZoneOffset.UTC;
    int96Zone = (zone == null ? unnamed : Zones.named(zone)).normalized();
    legacyZoneRules = TimeZone.getTimeZone(int96Zone);
  }

  int date(int storedDay) {
    return hasLegacyDates ? LegacyCalendar.toProleptic(storedDay) : storedDay;
  }

  long ofInt96(long storedSecond) {
    if (hasLegacyZoneRules) {
      long local = storedSecond + legacyZoneRules.getOffset(storedSecond * 1000) / 1000;
      return hasLegacyInt96 ? toProleptic(local) : local;
    }
    return inZone(hasLegacyInt96 ? toProleptic(storedSecond) : storedSecond, int96Zone);
  }

  long ofLocalInt64(long storedSecond) {
    return hasLegacyInt64 ? toProleptic(storedSecond) : storedSecond;
  }

  long ofInstantInt64(long storedSecond) {
    return ofLocalInt64(inZone(storedSecond, sessionZone));
  }

  private static long inZone(long second, ZoneId zone) {
    ZoneOffset offset =
        zone instanceof ZoneOffset fixed
            ? fixed
            : zone.getRules().getOffset(Instant.ofEpochSecond(second));
    return second + offset.getTotalSeconds();
  }

  private static long toProleptic(long second) {
    int day = (int) Math.floorDiv(second, SECONDS_A_DAY);
    return second + (long) (LegacyCalendar.toProleptic(day) - day) * SECONDS_A_DAY;
  }
}
