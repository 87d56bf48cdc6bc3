package dev.partload.table.value;

import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * Makes column batches, in the one shape that every package relies on.
 *
 * <ul>
 *   <li>A batch is dense: {@code selectedInUse} and {@code isRepeating} are never set.
 *   <li>{@code isNull} is always right, and {@code noNulls} only if no row is null. The value of a
 *       null row means nothing.
 *   <li>Text is UTF-8, and a char has no trailing spaces. Bytes may point into their producer's
 *       buffer, and last until its next batch.
 *   <li>A decimal is its unscaled value: in a long up to 18 digits, else in a {@link
 *       WideDecimalVector}.
 *   <li>Dates are proleptic epoch days, and timestamps are wall-clock times held as UTC.
 * </ul>
 */
public final class Vectors {
  private static final int MAX_VALUES_IN_A_BATCH = 128 * 1024;

  private Vectors() {}

  /** The rows in a batch of so many columns: fewer for a very wide table, to bound its memory. */
  public static int batchCapacity(int columns) {
    return Math.max(
        1, Math.min(VectorizedRowBatch.DEFAULT_SIZE, MAX_VALUES_IN_A_BATCH / Math.max(1, columns)));
  }

  public static VectorizedRowBatch batch(List<Column> columns) {
    return batch(columns, batchCapacity(columns.size()));
  }

  public static VectorizedRowBatch batch(List<Column> columns, int capacity) {
    VectorizedRowBatch batch = new VectorizedRowBatch(columns.size(), capacity);
    for (int i = 0; i < columns.size(); i++) {
      batch.cols[i] = create(columns.get(i).type(), capacity);
    }
    batch.size = 0;
    return batch;
  }

  public static ColumnVector create(ColumnType type, int capacity) {
    return switch (type.kind()) {
      case VOID, BOOLEAN, TINYINT, SMALLINT, INT, BIGINT -> new LongColumnVector(capacity);
      case FLOAT, DOUBLE -> new DoubleColumnVector(capacity);
      case DECIMAL ->
          type.isShortDecimal()
              ? new Decimal64ColumnVector(capacity, type.precision(), type.scale())
              : new WideDecimalVector(capacity, type.scale());
      case STRING, CHAR, VARCHAR, BINARY -> new LazyBytes(capacity);
      case DATE -> new DateColumnVector(capacity).setUsingProlepticCalendar(true);
      case TIMESTAMP -> {
        TimestampColumnVector times = new TimestampColumnVector(capacity);
        times.setIsUTC(true);
        yield times.setUsingProlepticCalendar(true);
      }
      case ARRAY -> new ListColumnVector(capacity, create(type.child(0), capacity));
      case MAP ->
          new MapColumnVector(
              capacity, create(type.child(0), capacity), create(type.child(1), capacity));
      case STRUCT -> new StructColumnVector(capacity, batch(type.fields(), capacity).cols);
    };
  }

  /** No value in these rows is longer. The leftover lengths of null rows count too. */
  public static int longest(BytesColumnVector values, int from, int to) {
    int longest = 0;
    for (int row = from; row < to; row++) {
      longest = Math.max(longest, values.length[row]);
    }
    return longest;
  }

  /** What is left in a null row counts too. */
  public static boolean hasWholeMicros(TimestampColumnVector times, int rows) {
    for (int row = 0; row < rows; row++) {
      if (times.nanos[row] % 1000 != 0) {
        return false;
      }
    }
    return true;
  }

  public static void setNull(ColumnVector vector, int row) {
    vector.noNulls = false;
    vector.isNull[row] = true;
  }

  /** Makes room for a row's elements or entries, and returns the index of the first. */
  public static int addChildren(MultiValuedColumnVector vector, int row, int count) {
    int first = vector.childCount;
    vector.offsets[row] = first;
    vector.lengths[row] = count;
    vector.childCount += count;
    if (vector instanceof MapColumnVector map) {
      grow(map.keys, map.childCount);
      grow(map.values, map.childCount);
    } else {
      grow(((ListColumnVector) vector).child, vector.childCount);
    }
    return first;
  }

  /** Whether no key of a row's map is null or comes twice. */
  public static boolean hasSoundKeys(MapColumnVector maps, ColumnType type, int row) {
    int first = (int) maps.offsets[row];
    int end = maps.isNull[row] ? first : first + (int) maps.lengths[row];
    Set<Object> keys = new HashSet<>();
    for (int entry = first; entry < end; entry++) {
      Object key = Values.get(maps.keys, type.child(0), entry);
      if (key == null || !keys.add(key)) {
        return false;
      }
    }
    return true;
  }

  /** Keeps only the first {@code count} of these rows, which ascend, and closes the gaps. */
  public static void retain(VectorizedRowBatch batch, int[] rows, int count) {
    for (ColumnVector vector : batch.cols) {
      retain(vector, rows, count);
    }
    batch.size = count;
  }

  /**
   * Fills a vector with these rows of another, in any order, and with NULL for a negative one. It
   * shares the other's bytes and elements, and so lasts only as long.
   */
  public static void gather(ColumnVector from, ColumnVector to, int[] rows, int count) {
    to.noNulls = true;
    for (int i = 0; i < count; i++) {
      to.isNull[i] = rows[i] < 0 || from.isNull[rows[i]];
      if (to.isNull[i]) {
        to.noNulls = false;
      } else if (from instanceof BytesColumnVector bytes) {
        ((BytesColumnVector) to)
            .setRef(i, bytes.vector[rows[i]], bytes.start[rows[i]], bytes.length[rows[i]]);
      } else if (from instanceof LongColumnVector longs) {
        ((LongColumnVector) to).vector[i] = longs.vector[rows[i]];
      } else if (from instanceof MultiValuedColumnVector collections) {
        ((MultiValuedColumnVector) to).offsets[i] = collections.offsets[rows[i]];
        ((MultiValuedColumnVector) to).lengths[i] = collections.lengths[rows[i]];
      } else if (!(from instanceof StructColumnVector)) {
        to.setElement(i, rows[i], from);
      }
    }
    if (from instanceof StructColumnVector struct) {
      for (int field = 0; field < struct.fields.length; field++) {
        gather(struct.fields[field], ((StructColumnVector) to).fields[field], rows, count);
      }
    } else if (from instanceof MultiValuedColumnVector collections) {
      shareChildren(collections, (MultiValuedColumnVector) to);
    }
  }

  private static void shareChildren(MultiValuedColumnVector from, MultiValuedColumnVector to) {
    to.childCount = from.childCount;
    if (from instanceof MapColumnVector map) {
      ((MapColumnVector) to).keys = map.keys;
      ((MapColumnVector) to).values = map.values;
    } else {
      ((ListColumnVector) to).child = ((ListColumnVector) from).child;
    }
  }

  /** Makes a vector dense that a library has marked as repeating. */
  public static void repeatFirst(ColumnVector vector, int count) {
    vector.isRepeating = false;
    retain(vector, new int[count], count);
  }

  private static void retain(ColumnVector vector, int[] rows, int count) {
    if (!vector.noNulls) {
      for (int i = 0; i < count; i++) {
        vector.isNull[i] = vector.isNull[rows[i]];
      }
    }
    if (vector instanceof LongColumnVector longs) {
      retain(longs.vector, rows, count);
    } else if (vector instanceof BytesColumnVector bytes) {
      if (bytes instanceof StampedStrings stamped) {
        stamped.hasStamps = false;
      }
      for (int i = 0; i < count; i++) {
        bytes.vector[i] = bytes.vector[rows[i]];
      }
      retain(bytes.start, rows, count);
      retain(bytes.length, rows, count);
    } else if (vector instanceof DoubleColumnVector doubles) {
      for (int i = 0; i < count; i++) {
        doubles.vector[i] = doubles.vector[rows[i]];
      }
    } else if (vector instanceof TimestampColumnVector times) {
      retain(times.time, rows, count);
      retain(times.nanos, rows, count);
    } else if (vector instanceof WideDecimalVector decimals) {
      retain(decimals.high, rows, count);
      retain(decimals.low, rows, count);
    } else if (vector instanceof MultiValuedColumnVector collections) {
      retain(collections.offsets, rows, count);
      retain(collections.lengths, rows, count);
    } else {
      for (ColumnVector field : ((StructColumnVector) vector).fields) {
        retain(field, rows, count);
      }
    }
  }

  private static void retain(long[] values, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = values[rows[i]];
    }
  }

  private static void retain(int[] values, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = values[rows[i]];
    }
  }

  private static void grow(ColumnVector vector, int size) {
    if (vector.isNull.length < size) {
      vector.ensureSize(Math.max(size, 2 * vector.isNull.length), true);
    }
  }
}
