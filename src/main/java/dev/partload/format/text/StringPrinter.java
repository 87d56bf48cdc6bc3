package dev.partload.format.text;

import dev.partload.format.ByteValues;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Prints bytes as they are. */
final class StringPrinter extends FieldPrinter {
  StringPrinter(Place place) {
    super(place);
  }

  @Override
  long maxTextLength(ColumnVector vector, int from, int to) {
    return ByteValues.longest((BytesColumnVector) vector, from, to);
  }

  @Override
  int print(ColumnVector vector, int row, byte[] out, int at) {
    BytesColumnVector values = (BytesColumnVector) vector;
    return ByteValues.copy(values.vector[row], values.start[row], values.length[row], out, at);
  }

  @Override
  public void encodeAll(ColumnVector vector, int from, int to, byte[] out, int[] cursors) {
    BytesColumnVector values = (BytesColumnVector) vector;
    boolean[] isNull = values.isNull;
    byte[][] arrays = values.vector;
    int[] starts = values.start;
    int[] lengths = values.length;
    for (int row = from; row < to; row++) {
      int at = cursors[row];
      int end =
          isNull[row]
              ? printNull(out, at)
              : ByteValues.copy(arrays[row], starts[row], lengths[row], out, at);
      cursors[row] = separate(out, end);
    }
  }
}
