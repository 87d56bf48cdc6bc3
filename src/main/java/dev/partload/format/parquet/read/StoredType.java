package dev.partload.format.parquet.read;

import dev.partload.table.type.ColumnType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;

/** What the annotations of a file's leaf, new or old, say of its values. */
public final class StoredType {
  private static final int DIGITS_OF_UNSIGNED_LONG = 20;

  private StoredType() {}

  /** The narrowest Hive type that holds every value. */
  static ColumnType of(SchemaElement leaf) {
    if (leaf.converted_type == ConvertedType.DECIMAL) {
      return ColumnType.decimal(leaf.precision, leaf.scale);
    }
    return switch (leaf.type) {
      case BOOLEAN -> ColumnType.BOOLEAN;
      case INT32 -> ofInt32(leaf);
      case INT64 -> ofInt64(leaf);
      case INT96 -> ColumnType.TIMESTAMP;
      case FLOAT -> ColumnType.FLOAT;
      case DOUBLE -> ColumnType.DOUBLE;
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> ColumnType.STRING;
    };
  }

  /** The ticks in a second of an INT64 timestamp, or 0 for any other leaf. */
  public static long ticksASecond(SchemaElement leaf) {
    if (leaf.isSetLogicalType() && leaf.logicalType.isSetTIMESTAMP()) {
      TimeUnit unit = leaf.logicalType.getTIMESTAMP().unit;
      return unit.isSetMILLIS() ? 1_000 : unit.isSetMICROS() ? 1_000_000 : 1_000_000_000;
    }
    if (leaf.converted_type == ConvertedType.TIMESTAMP_MILLIS) {
      return 1_000;
    }
    return leaf.converted_type == ConvertedType.TIMESTAMP_MICROS ? 1_000_000 : 0;
  }

  /** The nanoseconds in a tick of a time of day, or 0 for any other leaf. */
  static long nanosATickOfDay(SchemaElement leaf) {
    if (leaf.converted_type == ConvertedType.TIME_MILLIS) {
      return 1_000_000;
    }
    if (leaf.isSetLogicalType() && leaf.logicalType.isSetTIME()) {
      TimeUnit unit = leaf.logicalType.getTIME().unit;
      return unit.isSetMILLIS() ? 1_000_000 : unit.isSetMICROS() ? 1_000 : 1;
    }
    return leaf.converted_type == ConvertedType.TIME_MICROS ? 1_000 : 0;
  }

  /** Hive has no type for a uuid or a time of day, and people know both by their text. */
  static boolean isShownAsText(SchemaElement leaf) {
    return nanosATickOfDay(leaf) > 0 || (leaf.isSetLogicalType() && leaf.logicalType.isSetUUID());
  }

  /** Whether an INT64 timestamp is an instant, and not a wall-clock time. */
  public static boolean isInstant(SchemaElement leaf) {
    return !leaf.isSetLogicalType() || leaf.logicalType.getTIMESTAMP().isAdjustedToUTC;
  }

  private static ColumnType ofInt32(SchemaElement leaf) {
    if (leaf.converted_type == null) {
      return ColumnType.INT;
    }
    return switch (leaf.converted_type) {
      case DATE -> ColumnType.DATE;
      case INT_8 -> ColumnType.TINYINT;
      case INT_16, UINT_8 -> ColumnType.SMALLINT;
      case UINT_32 -> ColumnType.BIGINT;
      default -> ColumnType.INT;
    };
  }

  private static ColumnType ofInt64(SchemaElement leaf) {
    if (leaf.converted_type == ConvertedType.UINT_64) {
      return ColumnType.decimal(DIGITS_OF_UNSIGNED_LONG, 0);
    }
    return ticksASecond(leaf) > 0 ? ColumnType.TIMESTAMP : ColumnType.BIGINT;
  }
}
