package dev.partload.format.orc.encoding;

import dev.partload.format.ByteValues;
import dev.partload.format.ValueEncoder;
import dev.partload.table.value.ByteBuilder;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/** Strings one after another, and their lengths. A whole word can be read at any string's start. */
public final class BytesList {
  public final ByteBuilder bytes = new ByteBuilder(ValueEncoder.SLACK);
  public final LongList lengths = new LongList();

  public void add(BytesColumnVector values, int from, int to) {
    long total = ValueEncoder.SLACK;
    for (int row = from; row < to; row++) {
      total += values.length[row];
    }
    byte[] out = bytes.reserve(Math.toIntExact(total));
    long[] outLengths = lengths.reserve(to - from);
    int at = bytes.size();
    for (int row = from, i = lengths.size; row < to; row++, i++) {
      outLengths[i] = values.length[row];
      at = ByteValues.copy(values.vector[row], values.start[row], values.length[row], out, at);
    }
    bytes.setSize(at);
    lengths.size += to - from;
  }

  public void padLast(int spaces) {
    Arrays.fill(
        bytes.reserve(spaces + ValueEncoder.SLACK),
        bytes.size(),
        bytes.size() + spaces,
        (byte) ' ');
    bytes.setSize(bytes.size() + spaces);
    lengths.values[lengths.size - 1] += spaces;
  }

  public long heldBytes() {
    return bytes.size() + lengths.bytes();
  }

  /** Empties the list into two streams. */
  public void drain(OrcStream data, OrcStream length) {
    data.raw.write(bytes.array(), 0, bytes.size());
    IntegerRleV2.UNSIGNED.drain(lengths, length.raw);
    clear();
  }

  public void clear() {
    bytes.setSize(0);
    lengths.size = 0;
  }
}
