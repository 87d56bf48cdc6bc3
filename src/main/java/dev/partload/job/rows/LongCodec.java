package dev.partload.job.rows;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Integers, booleans, dates and short decimals. */
final class LongCodec extends ValueCodec {
  @Override
  int fixedSize() {
    return RowBytes.LONGEST_NUMBER;
  }

  @Override
  int put(ColumnVector vector, int row, byte[] bytes, int at) {
    return RowBytes.putNumber(bytes, at, ((LongColumnVector) vector).vector[row]);
  }

  @Override
  int get(ColumnVector vector, int row, byte[] bytes, int at) {
    ((LongColumnVector) vector).vector[row] = RowBytes.number(bytes, at);
    return RowBytes.afterNumber(bytes, at);
  }

  @Override
  void putAll(ColumnVector vector, int rows, byte[] bytes, int[] positions) {
    long[] values = ((LongColumnVector) vector).vector;
    boolean[] isNull = vector.isNull;
    for (int row = 0; row < rows; row++) {
      int at = positions[row];
      positions[row] =
          isNull[row] ? putNull(bytes, at) : RowBytes.putNumber(bytes, at, values[row]);
    }
  }

  @Override
  void getAll(ColumnVector vector, int rows, byte[] bytes, int[] positions) {
    long[] values = ((LongColumnVector) vector).vector;
    for (int row = 0; row < rows; row++) {
      int at = positions[row];
      values[row] = RowBytes.number(bytes, at);
      positions[row] = bytes[at] == 0 ? getNull(vector, row, at) : RowBytes.afterNumber(bytes, at);
    }
  }
}
