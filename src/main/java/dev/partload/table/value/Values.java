package dev.partload.table.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Single values as objects, for the paths where speed does not count.
 *
 * <p>Every integer is a Long. The others are Boolean, Float, Double, BigDecimal at the type's
 * scale, String, byte[], LocalDate, LocalDateTime, List for an array or a struct, and Map.
 */
public final class Values {
  public static final int SECONDS_A_DAY = 86_400;

  private Values() {}

  public static @Nullable Object get(ColumnVector vector, ColumnType type, int row) {
    if (vector.isNull[row]) {
      return null;
    }
    return switch (type.kind()) {
      case VOID -> null;
      case BOOLEAN -> ((LongColumnVector) vector).vector[row] != 0;
      case TINYINT, SMALLINT, INT, BIGINT -> ((LongColumnVector) vector).vector[row];
      case FLOAT -> (float) ((DoubleColumnVector) vector).vector[row];
      case DOUBLE -> ((DoubleColumnVector) vector).vector[row];
      case DECIMAL -> decimal(vector, type, row);
      case STRING, CHAR, VARCHAR -> {
        BytesColumnVector text = (BytesColumnVector) vector;
        yield new String(text.vector[row], text.start[row], text.length[row], UTF_8);
      }
      case BINARY -> {
        BytesColumnVector bytes = (BytesColumnVector) vector;
        yield Arrays.copyOfRange(
            bytes.vector[row], bytes.start[row], bytes.start[row] + bytes.length[row]);
      }
      case DATE -> LocalDate.ofEpochDay(((LongColumnVector) vector).vector[row]);
      case TIMESTAMP -> {
        TimestampColumnVector times = (TimestampColumnVector) vector;
        yield LocalDateTime.ofEpochSecond(
            epochSecond(times, row), times.nanos[row], ZoneOffset.UTC);
      }
      case ARRAY -> elements((ListColumnVector) vector, type, row);
      case MAP -> entries((MapColumnVector) vector, type, row);
      case STRUCT -> row(((StructColumnVector) vector).fields, type.fields(), row);
    };
  }

  /** One row of some columns, or of a struct's fields. */
  public static List<@Nullable Object> row(ColumnVector[] vectors, List<Column> columns, int row) {
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      values.add(get(vectors[i], columns.get(i).type(), row));
    }
    return values;
  }

  /** Stores a value, which must already fit its type. */
  public static void set(ColumnVector vector, ColumnType type, int row, @Nullable Object value) {
    if (value == null) {
      Vectors.setNull(vector, row);
      return;
    }
    vector.isNull[row] = false;
    switch (type.kind()) {
      case VOID -> Vectors.setNull(vector, row);
      case BOOLEAN -> ((LongColumnVector) vector).vector[row] = (Boolean) value ? 1 : 0;
      case TINYINT, SMALLINT, INT, BIGINT ->
          ((LongColumnVector) vector).vector[row] = ((Number) value).longValue();
      case FLOAT, DOUBLE ->
          ((DoubleColumnVector) vector).vector[row] = ((Number) value).doubleValue();
      case DECIMAL -> setDecimal(vector, type, row, (BigDecimal) value);
      case STRING, CHAR, VARCHAR -> setBytes(vector, row, ((String) value).getBytes(UTF_8));
      case BINARY -> setBytes(vector, row, (byte[]) value);
      case DATE -> ((LongColumnVector) vector).vector[row] = ((LocalDate) value).toEpochDay();
      case TIMESTAMP -> {
        LocalDateTime time = (LocalDateTime) value;
        setTimestamp(
            (TimestampColumnVector) vector,
            row,
            time.toEpochSecond(ZoneOffset.UTC),
            time.getNano());
      }
      case ARRAY -> {
        ListColumnVector array = (ListColumnVector) vector;
        int at = Vectors.addChildren(array, row, ((List<?>) value).size());
        for (Object element : (List<?>) value) {
          set(array.child, type.child(0), at++, element);
        }
      }
      case MAP -> {
        MapColumnVector map = (MapColumnVector) vector;
        int at = Vectors.addChildren(map, row, ((Map<?, ?>) value).size());
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          set(map.keys, type.child(0), at, entry.getKey());
          set(map.values, type.child(1), at++, entry.getValue());
        }
      }
      case STRUCT -> {
        ColumnVector[] fields = ((StructColumnVector) vector).fields;
        for (int i = 0; i < fields.length; i++) {
          set(fields[i], type.child(i), row, ((List<?>) value).get(i));
        }
      }
    }
  }

  public static long epochSecond(TimestampColumnVector times, int row) {
    return Math.floorDiv(times.time[row], 1000);
  }

  /** Rounded down. */
  public static long epochMicro(TimestampColumnVector times, int row) {
    return times.time[row] * 1000 + times.nanos[row] / 1000 % 1000;
  }

  /** The vector holds the milliseconds twice, as java.sql.Timestamp does. */
  public static void setTimestamp(
      TimestampColumnVector times, int row, long epochSecond, int nanos) {
    times.time[row] = epochSecond * 1000 + nanos / 1_000_000;
    times.nanos[row] = nanos;
  }

  private static BigDecimal decimal(ColumnVector vector, ColumnType type, int row) {
    return type.isShortDecimal()
        ? BigDecimal.valueOf(((LongColumnVector) vector).vector[row], type.scale())
        : ((WideDecimalVector) vector).get(row);
  }

  private static void setDecimal(ColumnVector vector, ColumnType type, int row, BigDecimal value) {
    if (type.isShortDecimal()) {
      ((LongColumnVector) vector).vector[row] = value.movePointRight(type.scale()).longValueExact();
    } else {
      ((WideDecimalVector) vector).set(row, value);
    }
  }

  private static void setBytes(ColumnVector vector, int row, byte[] bytes) {
    ((BytesColumnVector) vector).setRef(row, bytes, 0, bytes.length);
  }

  private static List<@Nullable Object> elements(ListColumnVector array, ColumnType type, int row) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < array.lengths[row]; i++) {
      elements.add(get(array.child, type.child(0), (int) array.offsets[row] + i));
    }
    return elements;
  }

  private static Map<@Nullable Object, @Nullable Object> entries(
      MapColumnVector map, ColumnType type, int row) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int i = 0; i < map.lengths[row]; i++) {
      int at = (int) map.offsets[row] + i;
      entries.put(get(map.keys, type.child(0), at), get(map.values, type.child(1), at));
    }
    return entries;
  }
}
