package dev.partload.format.orc;

import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Children;
import dev.partload.table.value.Vectors;
import dev.partload.table.value.WideDecimalVector;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/**
 * The vectors that orc-core fills. They are ours, but that it knows no {@link WideDecimalVector}.
 */
final class OrcVectors {
  private OrcVectors() {}

  static ColumnVector create(ColumnType type, int capacity) {
    if (type.kind() == ColumnType.Kind.DECIMAL && !type.isShortDecimal()) {
      return new DecimalColumnVector(capacity, type.precision(), type.scale());
    }
    return type.isNested()
        ? nested(type, capacity, child -> create(type.child(child), capacity))
        : Vectors.create(type, capacity);
  }

  /** What orc-core has read, as {@link Vectors} describes it. Only wide decimals are copied. */
  static ColumnVector adopt(ColumnVector read, ColumnType type, int size) {
    ColumnVector ours = read;
    if (read instanceof DecimalColumnVector decimals) {
      ours = wideDecimals(decimals, type, size);
    } else if (read instanceof MultiValuedColumnVector many) {
      MultiValuedColumnVector view =
          (MultiValuedColumnVector) adoptChildren(read, type, many.childCount);
      view.offsets = many.offsets;
      view.lengths = many.lengths;
      view.childCount = many.childCount;
      ours = view;
    } else if (type.isNested()) {
      ours = adoptChildren(read, type, size);
    }
    ours.isNull = read.isNull;
    ours.noNulls = read.noNulls;
    if (read.isRepeating
        && !(read instanceof DoubleColumnVector doubles && isZeros(doubles, size))) {
      Vectors.repeatFirst(ours, size);
    }
    ours.isRepeating = false;
    if (ours.noNulls) {
      Arrays.fill(ours.isNull, 0, size, false);
    }
    return ours;
  }

  private static ColumnVector adoptChildren(ColumnVector read, ColumnType type, int size) {
    return nested(type, 0, child -> adopt(Children.vector(read, child), type.child(child), size));
  }

  private static ColumnVector nested(
      ColumnType type, int capacity, IntFunction<ColumnVector> child) {
    return switch (type.kind()) {
      case ARRAY -> new ListColumnVector(capacity, child.apply(0));
      case MAP -> new MapColumnVector(capacity, child.apply(0), child.apply(1));
      default ->
          new StructColumnVector(
              capacity,
              IntStream.range(0, type.fields().size())
                  .mapToObj(child)
                  .toArray(ColumnVector[]::new));
    };
  }

  private static ColumnVector wideDecimals(DecimalColumnVector read, ColumnType type, int size) {
    WideDecimalVector wide = new WideDecimalVector(read.isNull.length, type.scale());
    long[] scratch = new long[HiveDecimal.SCRATCH_LONGS_LEN];
    byte[] bytes = new byte[HiveDecimal.SCRATCH_BUFFER_LEN_BIG_INTEGER_BYTES];
    for (int row = 0; row < (read.isRepeating ? 1 : size); row++) {
      HiveDecimal value =
          read.noNulls || !read.isNull[row]
              ? read.vector[row].getHiveDecimal(type.precision(), type.scale())
              : null;
      if (value == null) {
        Vectors.setNull(read, row);
      } else {
        read.isNull[row] = false;
        wide.setBytes(row, bytes, 0, value.bigIntegerBytesScaled(type.scale(), scratch, bytes));
      }
    }
    return wide;
  }

  /** orc-core reads every value, and then takes zeros of both signs for one that repeats. */
  private static boolean isZeros(DoubleColumnVector doubles, int size) {
    return doubles.noNulls && Arrays.stream(doubles.vector, 0, size).allMatch(value -> value == 0);
  }
}
