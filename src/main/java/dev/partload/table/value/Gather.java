package dev.partload.table.value;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/**
 * Copies {@code count} values of a primitive type, by their ids, to some rows of another vector.
 */
public record Gather(int[] ids, int[] rows, int count) {
  public void copy(ColumnVector source, ColumnVector target) {
    if (source instanceof LongColumnVector longs) {
      copy(longs.vector, ((LongColumnVector) target).vector);
    } else if (source instanceof BytesColumnVector bytes) {
      copyReferences(bytes, (BytesColumnVector) target);
    } else if (source instanceof DoubleColumnVector doubles) {
      copy(doubles.vector, ((DoubleColumnVector) target).vector);
    } else if (source instanceof TimestampColumnVector times) {
      copy(times.time, ((TimestampColumnVector) target).time);
      copy(times.nanos, ((TimestampColumnVector) target).nanos);
    } else {
      copy(((WideDecimalVector) source).high, ((WideDecimalVector) target).high);
      copy(((WideDecimalVector) source).low, ((WideDecimalVector) target).low);
    }
    for (int i = 0; !source.noNulls && i < count; i++) {
      if (source.isNull[ids[i]]) {
        Vectors.setNull(target, rows[i]);
      }
    }
  }

  /** Most values lie in the same array as the last batch's, and storing a reference is dear. */
  public static void point(BytesColumnVector target, int row, byte[] bytes, int start, int length) {
    target.start[row] = start;
    target.length[row] = length;
    if (target.vector[row] != bytes) {
      target.vector[row] = bytes;
    }
  }

  private void copyReferences(BytesColumnVector source, BytesColumnVector target) {
    for (int i = 0; i < count; i++) {
      int id = ids[i];
      point(target, rows[i], source.vector[id], source.start[id], source.length[id]);
    }
  }

  private void copy(long[] source, long[] target) {
    for (int i = 0; i < count; i++) {
      target[rows[i]] = source[ids[i]];
    }
  }

  private void copy(double[] source, double[] target) {
    for (int i = 0; i < count; i++) {
      target[rows[i]] = source[ids[i]];
    }
  }

  private void copy(int[] source, int[] target) {
    for (int i = 0; i < count; i++) {
      target[rows[i]] = source[ids[i]];
    }
  }
}
