package dev.partload.format.parquet;

import dev.partload.format.ColumnCheck;
import dev.partload.format.ColumnCheck.Rule;
import dev.partload.format.LegacyCalendar;
import dev.partload.format.ValueCheck;
import dev.partload.table.Column;
import dev.partload.table.ColumnType;
import dev.partload.table.Values;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Finds the values that Hive's Parquet files have no place for. */
final class ParquetChecks {
  private static final Rule IN_LEGACY_CALENDAR =
      (times, row) -> {
        long epochSecond = Values.epochSecond((TimestampColumnVector) times, row);
        return !times.isNull[row]
                && LegacyCalendar.lacks(Math.floorDiv(epochSecond, Values.SECONDS_A_DAY))
            ? "Hive's Parquet timestamps have no 5 to 14 October 1582. Use a date column, or ORC."
            : null;
      };

  private ParquetChecks() {}

  static List<ValueCheck> of(List<Column> columns) {
    return ColumnCheck.ofKind(columns, ColumnType.Kind.TIMESTAMP, IN_LEGACY_CALENDAR);
  }
}
