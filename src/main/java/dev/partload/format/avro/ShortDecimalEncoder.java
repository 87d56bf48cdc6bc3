package dev.partload.format.avro;

import dev.partload.format.codec.BigEndian;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Encodes decimals that fit a long. */
final class ShortDecimalEncoder extends FieldEncoder {
  ShortDecimalEncoder(Schema declared) {
    super(declared);
  }

  @Override
  long maxValueLength(ColumnVector vector, int from, int to) {
    return 1 + Long.BYTES;
  }

  @Override
  int write(ColumnVector vector, int row, byte[] out, int at) {
    long unscaled = ((LongColumnVector) vector).vector[row];
    int length = BigEndian.signedLength(unscaled);
    out[at] = (byte) (2 * length);
    return BigEndian.put(out, at + 1, unscaled, length);
  }

  @Override
  public void encodeAll(ColumnVector vector, int from, int to, byte[] out, int[] cursors) {
    for (int row = from; row < to; row++) {
      cursors[row] = encode(vector, row, out, cursors[row]);
    }
  }
}
