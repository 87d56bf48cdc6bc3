package dev.partload.format.rcfile;

import dev.partload.format.ChildEncoders;
import dev.partload.format.ValueEncoder;
import dev.partload.format.codec.BigEndian;
import dev.partload.format.writable.VarInts;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Children;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/**
 * Encodes nested values as LazyBinarySerDe does. A bit says of each child whether it is there. An
 * array or map has its size and all its bits first; a struct has a byte of them before every eight
 * fields.
 */
final class BinaryNestedEncoder extends ValueEncoder {
  private final List<ValueEncoder> children;
  private final LengthEncoding extent;

  BinaryNestedEncoder(ColumnType type, LengthEncoding extent) {
    this.children =
        type.fields().stream()
            .map(field -> BinaryEncoder.of(field.type(), LengthEncoding.COUNTED))
            .toList();
    this.extent = extent;
  }

  /** Every child's bound is more than a byte, so twice their sum leaves room for the bits. */
  @Override
  public long maxLength(ColumnVector vector, int from, int to) {
    return Integer.BYTES
        + VarInts.MAX_LENGTH
        + 2 * ChildEncoders.maxLength(children, vector, from, to);
  }

  @Override
  public int encode(ColumnVector vector, int row, byte[] out, int at) {
    if (vector.isNull[row]) {
      return at;
    }
    int start = extent == LengthEncoding.CELL ? at : at + Integer.BYTES;
    int end =
        vector instanceof StructColumnVector struct
            ? fields(struct.fields, row, out, start)
            : entries(vector, row, out, start);
    if (extent == LengthEncoding.COUNTED) {
      BigEndian.putInt(out, at, end - start);
    }
    return end;
  }

  private int fields(ColumnVector[] fields, int row, byte[] out, int start) {
    int at = start;
    int bits = start;
    for (int i = 0; i < fields.length; i++) {
      if (i % 8 == 0) {
        bits = at++;
        out[bits] = 0;
      }
      out[bits] |= (byte) (fields[i].isNull[row] ? 0 : 1 << (i % 8));
      at = children.get(i).encode(fields[i], row, out, at);
    }
    return at;
  }

  private int entries(ColumnVector vector, int row, byte[] out, int start) {
    int first = Children.first(vector, row);
    int width = children.size();
    int values = Children.count(vector, row) * width;
    int bits = VarInts.put(values / width, out, start);
    int bitsEnd = bits + (values + 7) / 8;
    Arrays.fill(out, bits, bitsEnd, (byte) 0);
    for (int i = 0; i < values; i++) {
      boolean isNull = Children.vector(vector, i % width).isNull[first + i / width];
      out[bits + i / 8] |= (byte) (isNull ? 0 : 1 << (i % 8));
    }
    return ChildEncoders.encode(children, vector, row, out, bitsEnd);
  }
}
