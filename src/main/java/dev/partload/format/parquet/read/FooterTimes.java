package dev.partload.format.parquet.read;

import dev.partload.format.parquet.file.Footer;
import dev.partload.format.time.DateTimeRebase;
import dev.partload.format.time.DateTimeRebase.Calendar;
import dev.partload.format.time.DateTimeRebase.Offsets;
import dev.partload.format.time.WriterKeys;
import dev.partload.table.value.Zones;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** What a footer says of the zone and calendar of each way to store a date or time. */
public record FooterTimes(
    DateTimeRebase dates,
    DateTimeRebase int96,
    DateTimeRebase localTimes,
    DateTimeRebase instants) {
  /** Every value means what it says, and an instant is shown in UTC. */
  static final FooterTimes AS_STORED =
      new FooterTimes(
          DateTimeRebase.NONE, DateTimeRebase.NONE, DateTimeRebase.NONE, DateTimeRebase.NONE);

  /** The session's zone stands in where the writer converted to UTC and did not name its own. */
  public static FooterTimes of(FileMetaData footer, ZoneId sessionZone) {
    Map<String, String> keys = new HashMap<>();
    if (footer.isSetKey_value_metadata()) {
      for (KeyValue key : footer.key_value_metadata) {
        keys.put(key.key, Objects.requireNonNullElse(key.value, ""));
      }
    }
    String writer = Objects.requireNonNullElse(footer.created_by, "");
    boolean isJava = writer.equals("parquet-mr") || writer.startsWith("parquet-mr version");
    String spark = keys.get(WriterKeys.SPARK_VERSION);
    String zone = keys.get(WriterKeys.ZONE);
    boolean hybridDates;
    boolean hybridInt64;
    boolean hybridInt96;
    boolean legacyOffsets;
    if (spark != null && !spark.startsWith("2.")) {
      hybridDates = keys.containsKey(WriterKeys.SPARK_LEGACY_CALENDAR);
      hybridInt64 = hybridDates;
      hybridInt96 = spark.startsWith("3.0.") || keys.containsKey(WriterKeys.SPARK_LEGACY_INT96);
      legacyOffsets = hybridInt96;
    } else {
      String proleptic = keys.get(Footer.PROLEPTIC);
      hybridDates = proleptic == null ? isJava : !Boolean.parseBoolean(proleptic);
      hybridInt64 = spark != null;
      hybridInt96 = isJava || proleptic != null;
      legacyOffsets = zone == null;
    }
    String stated = keys.get(WriterKeys.LEGACY_ZONE_RULES);
    legacyOffsets = stated == null ? legacyOffsets : Boolean.parseBoolean(stated);
    ZoneId unnamed = isJava ? sessionZone : ZoneOffset.UTC;
    return new FooterTimes(
        DateTimeRebase.of(Calendar.hybridIf(hybridDates)),
        new DateTimeRebase(
            zone == null ? unnamed : Zones.named(zone),
            hybridInt96 && !legacyOffsets ? Calendar.HYBRID_IN_UTC : Calendar.hybridIf(hybridInt96),
            legacyOffsets ? Offsets.JAVA_UTIL : Offsets.JAVA_TIME),
        DateTimeRebase.of(Calendar.hybridIf(hybridInt64)),
        new DateTimeRebase(sessionZone, Calendar.hybridIf(hybridInt64), Offsets.JAVA_TIME));
  }

  public DateTimeRebase rebase(SchemaElement leaf) {
    if (leaf.type == Type.INT96) {
      return int96;
    }
    if (StoredType.ticksASecond(leaf) == 0) {
      return dates;
    }
    return StoredType.isInstant(leaf) ? instants : localTimes;
  }
}
