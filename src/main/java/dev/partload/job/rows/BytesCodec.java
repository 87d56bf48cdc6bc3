package dev.partload.job.rows;

import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.StampedStrings;
import dev.partload.table.value.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Text and binary values. Those that are read point into the block. */
final class BytesCodec extends ValueCodec {
  private @Nullable RepeatDecoder repeats;

  @Override
  int fixedSize() {
    return RepeatEncoder.HEAD_BYTES + RowBytes.LONGEST_LENGTH;
  }

  @Override
  int extraSize(ColumnVector vector, int row) {
    return ((BytesColumnVector) vector).length[row];
  }

  @Override
  void addExtraSizes(ColumnVector vector, int rows, int[] sizes) {
    int[] lengths = ((BytesColumnVector) vector).length;
    if (vector.noNulls) {
      for (int row = 0; row < rows; row++) {
        sizes[row] += lengths[row];
      }
    } else {
      for (int row = 0; row < rows; row++) {
        sizes[row] += vector.isNull[row] ? 0 : lengths[row];
      }
    }
  }

  @Override
  int put(ColumnVector vector, int row, byte[] bytes, int at) {
    BytesColumnVector values = (BytesColumnVector) vector;
    return put(values, row, bytes, at, values.length[row]);
  }

  static int put(BytesColumnVector values, int row, byte[] bytes, int at, int longest) {
    int length = values.length[row];
    int start = RowBytes.putLength(bytes, at, length);
    LittleEndian.copy(values.vector[row], values.start[row], bytes, start, length, longest);
    return start + length;
  }

  @Override
  int get(ColumnVector vector, int row, byte[] bytes, int at) {
    return get((BytesColumnVector) vector, row, bytes, at);
  }

  @SuppressWarnings("ReferenceEquality")
  static int get(BytesColumnVector values, int row, byte[] bytes, int at) {
    int length = RowBytes.length(bytes, at);
    int start = RowBytes.afterLength(bytes, at);
    // Storing a reference costs a write barrier, and it is nearly always the same one.
    if (values.vector[row] != bytes) {
      values.vector[row] = bytes;
    }
    values.start[row] = start;
    values.length[row] = length;
    return start + length;
  }

  @Override
  void putAll(ColumnVector vector, int rows, byte[] bytes, int[] positions) {
    BytesColumnVector values = (BytesColumnVector) vector;
    int longest = Vectors.longest(values, 0, rows);
    for (int row = 0; row < rows; row++) {
      int at = positions[row];
      positions[row] =
          values.isNull[row] ? putNull(bytes, at) : put(values, row, bytes, at, longest);
    }
  }

  @Override
  void getAll(ColumnVector vector, int rows, byte[] bytes, int[] positions) {
    int first = getWhole((BytesColumnVector) vector, rows, bytes, positions);
    if (first < rows) {
      repeats = repeats == null ? new RepeatDecoder() : repeats;
      repeats.getAll((StampedStrings) vector, first, rows, bytes, positions);
    }
  }

  /** Returns the first row that has an id, or the end. */
  private static int getWhole(BytesColumnVector values, int rows, byte[] bytes, int[] positions) {
    for (int row = 0; row < rows; row++) {
      int at = positions[row];
      if ((char) ((bytes[at] & 0xff) - RowBytes.REPEAT) <= RowBytes.DEFINITION - RowBytes.REPEAT) {
        return row;
      }
      positions[row] = bytes[at] == 0 ? getNull(values, row, at) : get(values, row, bytes, at);
    }
    return rows;
  }
}
