package dev.partload.job.rows;

import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.LittleEndian;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Turns a batch into rows, each in a slot of its own until it is appended to a block. */
public final class ShuffleRowEncoder {
  private final ValueCodec[] codecs;
  private final int fixedSize;
  private @Nullable RepeatEncoder[] repeats = new RepeatEncoder[0];
  private byte[] slots = new byte[0];
  private int[] starts = new int[0];
  private int[] ends = new int[0];

  public ShuffleRowEncoder(List<ColumnType> types) {
    codecs = new ValueCodec[types.size()];
    int size = RowBytes.LONGEST_LENGTH + RowBytes.SLACK;
    for (int i = 0; i < codecs.length; i++) {
      codecs[i] = ValueCodec.of(types.get(i));
      size += codecs[i].fixedSize();
    }
    fixedSize = size;
  }

  /** Encodes as many of the leading vectors as this encoder has types. */
  public void encode(ColumnVector[] vectors, int rows) {
    makeSlots(vectors, rows);
    for (int i = 0; i < codecs.length; i++) {
      codecs[i].putAll(vectors[i], rows, slots, ends);
    }
  }

  /**
   * The same, but a string that a group has had may become an id. Each group must then get all its
   * rows, in their order.
   *
   * @param routes for each row its group, or a negative number if it will be left out
   * @param memoryBytes for the strings that are remembered
   */
  public void encodeForGroups(
      ColumnVector[] vectors, int rows, int[] routes, int groups, long memoryBytes) {
    if (repeats.length < codecs.length) {
      expectRepeats(memoryBytes);
    }
    makeSlots(vectors, rows);
    for (int i = 0; i < codecs.length; i++) {
      RepeatEncoder column = repeats[i];
      if (column == null
          || !column.putAll((BytesColumnVector) vectors[i], rows, routes, groups, slots, ends)) {
        codecs[i].putAll(vectors[i], rows, slots, ends);
      }
    }
  }

  public int length(int row) {
    return ends[row] - starts[row];
  }

  public void appendTo(ByteBuilder block, int row) {
    int start = putLengthBefore(row);
    block.write(slots, start, ends[row] - start);
  }

  public void appendTo(HeldRows held, int group, int row) {
    int start = putLengthBefore(row);
    held.add(group, slots, start, ends[row] - start);
  }

  /** Eight of a row's bytes, from an offset within it, with zeros past its end. */
  public long word(int row, int offset) {
    int left = length(row) - offset;
    long word = LittleEndian.getLong(slots, starts[row] + offset);
    return left >= Long.BYTES ? word : word & ~(-1L << (left * Byte.SIZE));
  }

  private void expectRepeats(long memoryBytes) {
    long share =
        memoryBytes
            / Math.max(1, Arrays.stream(codecs).filter(BytesCodec.class::isInstance).count());
    repeats = new RepeatEncoder[codecs.length];
    for (int i = 0; i < codecs.length; i++) {
      repeats[i] =
          codecs[i] instanceof BytesCodec && share >= RepeatEncoder.LEAST_BYTES
              ? new RepeatEncoder(share)
              : null;
    }
  }

  private void makeSlots(ColumnVector[] vectors, int rows) {
    if (starts.length < rows) {
      starts = new int[rows];
      ends = new int[rows];
    }
    Arrays.fill(ends, 0, rows, fixedSize);
    for (int i = 0; i < codecs.length; i++) {
      codecs[i].addExtraSizes(vectors[i], rows, ends);
    }
    layOutSlots(rows);
  }

  private int putLengthBefore(int row) {
    int start = starts[row] - RowBytes.sizeOfLength(length(row));
    RowBytes.putLength(slots, start, length(row));
    return start;
  }

  /** Turns the sizes in {@code ends} into empty slots. */
  private void layOutSlots(int rows) {
    int total = 0;
    for (int row = 0; row < rows; row++) {
      int size = ends[row];
      starts[row] = total + RowBytes.LONGEST_LENGTH;
      ends[row] = starts[row];
      total = Math.addExact(total, size);
    }
    if (slots.length < total) {
      slots = new byte[total + total / 8];
    }
  }
}
