package dev.partload.format.time;

import dev.partload.format.LegacyCalendar;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Children;
import dev.partload.table.value.Values;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Rebases the dates and times of batches, at any depth. It copies only the vectors that change. */
public final class BatchRebase {
  private final List<Column> columns;
  private final DateTimeRebase rebase;
  private final LongUnaryOperator ofDay;
  private final LongUnaryOperator ofSecond;

  private BatchRebase(
      List<Column> columns,
      DateTimeRebase rebase,
      LongUnaryOperator ofDay,
      LongUnaryOperator ofSecond) {
    this.columns = columns;
    this.rebase = rebase;
    this.ofDay = ofDay;
    this.ofSecond = ofSecond;
  }

  static BatchRebase toStored(List<Column> columns, DateTimeRebase rebase) {
    return new BatchRebase(columns, rebase, rebase::storedDay, rebase::storedSecond);
  }

  public static BatchRebase fromStored(List<Column> columns, DateTimeRebase rebase) {
    return new BatchRebase(columns, rebase, rebase::readDay, rebase::readSecond);
  }

  /** Whether all values lie where the calendars agree. What is left in a null row counts too. */
  static boolean isGregorian(ColumnVector vector, int rows) {
    boolean isTime = vector instanceof TimestampColumnVector;
    long[] values =
        isTime ? ((TimestampColumnVector) vector).time : ((LongColumnVector) vector).vector;
    // A zone can move a time into the day before.
    long first =
        (LegacyCalendar.FIRST_GREGORIAN_DAY + 1L) * (isTime ? Values.SECONDS_A_DAY * 1000L : 1);
    for (int row = 0; row < rows; row++) {
      if (values[row] < first) {
        return false;
      }
    }
    return true;
  }

  public VectorizedRowBatch apply(VectorizedRowBatch batch) {
    VectorizedRowBatch rebased = batch;
    for (int i = 0; i < columns.size(); i++) {
      ColumnVector vector = apply(batch.cols[i], columns.get(i).type(), batch.size);
      if (vector != batch.cols[i]) {
        if (rebased == batch) {
          rebased = new VectorizedRowBatch(batch.numCols, batch.getMaxSize());
          rebased.cols = batch.cols.clone();
          rebased.size = batch.size;
        }
        rebased.cols[i] = vector;
      }
    }
    return rebased;
  }

  private ColumnVector apply(ColumnVector vector, ColumnType type, int rows) {
    ColumnVector rebased =
        switch (type.kind()) {
          case DATE -> days((LongColumnVector) vector, rows);
          case TIMESTAMP -> times((TimestampColumnVector) vector, rows);
          case ARRAY, MAP, STRUCT -> nested(vector, type, rows);
          default -> vector;
        };
    if (rebased != vector) {
      rebased.isNull = vector.isNull;
      rebased.noNulls = vector.noNulls;
    }
    return rebased;
  }

  private ColumnVector days(LongColumnVector days, int rows) {
    if (!rebase.changesDays() || isGregorian(days, rows)) {
      return days;
    }
    LongColumnVector rebased = new LongColumnVector(days.vector.length);
    for (int row = 0; row < rows; row++) {
      rebased.vector[row] = days.isNull[row] ? 0 : ofDay.applyAsLong(days.vector[row]);
    }
    return rebased;
  }

  private ColumnVector times(TimestampColumnVector times, int rows) {
    if (!rebase.changesTimes()
        || (rebase.zone().equals(ZoneOffset.UTC) && isGregorian(times, rows))) {
      return times;
    }
    TimestampColumnVector rebased = new TimestampColumnVector(times.time.length);
    for (int row = 0; row < rows; row++) {
      if (!times.isNull[row]) {
        long second = ofSecond.applyAsLong(Values.epochSecond(times, row));
        Values.setTimestamp(rebased, row, second, times.nanos[row]);
      }
    }
    return rebased;
  }

  private ColumnVector nested(ColumnVector parent, ColumnType type, int rows) {
    int entries = parent instanceof MultiValuedColumnVector many ? many.childCount : rows;
    ColumnVector[] children = new ColumnVector[type.fields().size()];
    boolean isChanged = false;
    for (int i = 0; i < children.length; i++) {
      children[i] = apply(Children.vector(parent, i), type.child(i), entries);
      isChanged |= children[i] != Children.vector(parent, i);
    }
    return isChanged ? Children.replaced(parent, children) : parent;
  }
}
