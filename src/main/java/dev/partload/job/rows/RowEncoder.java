package dev.partload.job.rows;

import dev.partload.table.ByteBuilder;
import dev.partload.table.ColumnType;
import dev.partload.table.Words;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Turns a batch into rows, each in a slot of its own until it is appended to a block. */
public final class RowEncoder {
  private final ValueCodec[] codecs;
  private final int fixedSize;
  private byte[] slots = new byte[0];
  private int[] starts = new int[0];
  private int[] ends = new int[0];

  public RowEncoder(List<ColumnType> types) {
    codecs = new ValueCodec[types.size()];
    int size = RowBytes.SLACK;
    for (int i = 0; i < codecs.length; i++) {
      codecs[i] = ValueCodec.of(types.get(i));
      size += codecs[i].fixedSize();
    }
    fixedSize = size;
  }

  /** Encodes as many of the leading vectors as this encoder has types. */
  public void encode(ColumnVector[] vectors, int rows) {
    if (starts.length < rows) {
      starts = new int[rows];
      ends = new int[rows];
    }
    Arrays.fill(ends, 0, rows, fixedSize);
    for (int i = 0; i < codecs.length; i++) {
      codecs[i].addExtraSizes(vectors[i], rows, ends);
    }
    layOutSlots(rows);
    for (int i = 0; i < codecs.length; i++) {
      codecs[i].putAll(vectors[i], rows, slots, ends);
    }
  }

  public int length(int row) {
    return ends[row] - starts[row];
  }

  public void appendTo(ByteBuilder block, int row) {
    int length = length(row);
    byte[] bytes = block.reserve(RowBytes.LONGEST_LENGTH + length);
    int at = RowBytes.putLength(bytes, block.size(), length);
    System.arraycopy(slots, starts[row], bytes, at, length);
    block.setSize(at + length);
  }

  /** Eight of a row's bytes, from an offset within it, with zeros past its end. */
  public long word(int row, int offset) {
    int left = length(row) - offset;
    long word = Words.getLong(slots, starts[row] + offset);
    return left >= Long.BYTES ? word : word & ~(-1L << (left * Byte.SIZE));
  }

  /** Turns the sizes in {@code ends} into empty slots. */
  private void layOutSlots(int rows) {
    int total = 0;
    for (int row = 0; row < rows; row++) {
      int size = ends[row];
      starts[row] = total;
      ends[row] = total;
      total = Math.addExact(total, size);
    }
    if (slots.length < total) {
      slots = new byte[total + total / 8];
    }
  }
}
