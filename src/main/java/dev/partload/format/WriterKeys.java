package dev.partload.format;

/** The metadata in which Hive and Spark name their zone and calendar, in Avro and Parquet alike. */
public final class WriterKeys {
  public static final String ZONE = "writer.time.zone";
  public static final String LEGACY_ZONE_RULES = "writer.zone.conversion.legacy";
  public static final String SPARK_VERSION = "org.apache.spark.version";
  public static final String SPARK_LEGACY_CALENDAR = "org.apache.spark.legacyDateTime";

  private WriterKeys() {}
}
