package dev.partload.format.text;

import dev.partload.format.ByteValues;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Prints binary values, with no padding, as Hive 4 does. */
final class Base64Printer extends FieldPrinter {
  private final Base64.Encoder encoder = Base64.getEncoder().withoutPadding();

  Base64Printer(Place place) {
    super(place);
  }

  @Override
  long maxTextLength(ColumnVector vector, int from, int to) {
    return 4L * (ByteValues.longest((BytesColumnVector) vector, from, to) / 3 + 1);
  }

  @Override
  int print(ColumnVector vector, int row, byte[] out, int at) {
    BytesColumnVector values = (BytesColumnVector) vector;
    ByteBuffer text =
        encoder.encode(ByteBuffer.wrap(values.vector[row], values.start[row], values.length[row]));
    int length = text.remaining();
    text.get(out, at, length);
    return at + length;
  }
}
