package dev.partload.format.parquet.write;

import dev.partload.format.parquet.file.Int96;
import dev.partload.format.parquet.file.IntList;
import dev.partload.format.parquet.file.Selection;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.StampedStrings;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import dev.partload.table.value.WideDecimalVector;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Strings, bytes, timestamps and long decimals, held in their plain encoding. A word can be read at
 * the start of any value, however short.
 */
final class BinaryValues implements PageValues {
  private final SchemaElement element;
  private final int lengthBytes;
  private final int keptBytes;
  private ByteBuilder plain = new ByteBuilder(0);

  /** Where each value's encoding starts, and then where the last one ends. */
  private final IntList offsets = new IntList();

  private final Repeats repeats = new Repeats();
  private final IntList newRows = new IntList();

  /** A buffer that one long value has blown up past {@code keptBytes} is let go after use. */
  BinaryValues(SchemaElement element, int keptBytes) {
    this.element = element;
    this.keptBytes = keptBytes;
    lengthBytes = element.type == Type.BYTE_ARRAY ? Integer.BYTES : 0;
    offsets.add(0);
  }

  byte[] array() {
    return plain.array();
  }

  /** The values that are in the array, which {@link #start} and {@link #end} count. */
  int stored() {
    return offsets.size() - 1;
  }

  /**
   * For each value, which of the stored ones it is. They first come in their own order. Empty if
   * all are stored.
   */
  IntList order() {
    return repeats.order;
  }

  int start(int index) {
    return offsets.array()[index] + lengthBytes;
  }

  int end(int index) {
    return offsets.array()[index + 1];
  }

  @Override
  public int count() {
    return Math.max(stored(), order().size());
  }

  @Override
  public long bytes() {
    return plain.size() + repeats.bytes;
  }

  @Override
  public long bytesOf(Selection selection) {
    if (lengthBytes == 0 || !(selection.vector() instanceof BytesColumnVector strings)) {
      return (long) selection.count()
          * (element.type == Type.INT96 ? Int96.BYTES : element.type_length);
    }
    long bytes = (long) selection.count() * lengthBytes;
    int[] rows = selection.rows();
    int[] lengths = strings.length;
    for (int i = selection.from(), end = selection.to(); i < end; i++) {
      bytes += lengths[rows[i]];
    }
    return bytes;
  }

  @Override
  public void add(Selection selection, long bytes) {
    plain.reserve(Math.toIntExact(bytes + LittleEndian.COPY_SLACK));
    if (lengthBytes == 0 && selection.vector() instanceof BytesColumnVector fixed) {
      addFixed(fixed, selection.rows(), selection.from(), selection.to());
    } else if (selection.vector() instanceof StampedStrings strings && strings.hasStamps) {
      addOnce(strings, selection, bytes);
    } else if (selection.vector() instanceof BytesColumnVector strings) {
      addStrings(strings, selection.rows(), selection.from(), selection.to());
      if (order().size() > 0) {
        repeats.addUnknown(stored() - selection.count(), stored());
      }
    } else if (selection.vector() instanceof TimestampColumnVector times) {
      addTimestamps(times, selection.rows(), selection.from(), selection.to());
    } else {
      WideDecimalVector decimals = (WideDecimalVector) selection.vector();
      addDecimals(decimals, selection.rows(), selection.from(), selection.to());
    }
  }

  void add(BinaryValues source, int index) {
    int start = source.start(index) - lengthBytes;
    int length = source.end(index) - start;
    plain.reserve(length + Long.BYTES);
    plain.write(source.array(), start, length);
    offsets.add(plain.size());
  }

  /** Only values without repeats can be kept in part. */
  @Override
  public void truncate(int count) {
    repeats.clear();
    offsets.setSize(count + 1);
    plain.setSize(offsets.array()[count]);
    if (count == 0 && plain.array().length > keptBytes) {
      plain = new ByteBuilder(0);
    }
  }

  @Override
  public void writePlain(ByteBuilder page) {
    if (count() == stored()) {
      page.write(plain.array(), 0, plain.size());
      return;
    }
    int[] starts = offsets.array();
    for (int i = 0; i < order().size(); i++) {
      int value = order().array()[i];
      page.write(plain.array(), starts[value], starts[value + 1] - starts[value]);
    }
  }

  private void addOnce(StampedStrings strings, Selection selection, long bytes) {
    if (order().size() == 0) {
      repeats.addUnknown(0, stored());
    }
    int before = plain.size();
    newRows.setSize(0);
    repeats.add(strings, selection.rows(), selection.from(), selection.to(), stored(), newRows);
    addStrings(strings, newRows.array(), 0, newRows.size());
    repeats.bytes += bytes - (plain.size() - before);
  }

  private void addStrings(BytesColumnVector strings, int[] rows, int from, int to) {
    byte[] target = plain.array();
    int[] ends = offsets.reserve(to - from);
    int next = offsets.size();
    int at = plain.size();
    int longest = from == to ? 0 : Vectors.longest(strings, rows[from], rows[to - 1] + 1);
    byte[][] arrays = strings.vector;
    int[] starts = strings.start;
    int[] lengths = strings.length;
    for (int i = from; i < to; i++) {
      int row = rows[i];
      int length = lengths[row];
      LittleEndian.putInt(target, at, length);
      at += Integer.BYTES;
      LittleEndian.copy(arrays[row], starts[row], target, at, length, Math.max(length, longest));
      at += length;
      ends[next++] = at;
    }
    offsets.setSize(next);
    plain.setSize(at);
  }

  private void addFixed(BytesColumnVector fixed, int[] rows, int from, int to) {
    for (int i = from; i < to; i++) {
      plain.write(fixed.vector[rows[i]], fixed.start[rows[i]], element.type_length);
      offsets.add(plain.size());
    }
  }

  private void addTimestamps(TimestampColumnVector times, int[] rows, int from, int to) {
    for (int i = from; i < to; i++) {
      int row = rows[i];
      Int96.put(plain.array(), plain.size(), Values.epochSecond(times, row), times.nanos[row]);
      plain.setSize(plain.size() + Int96.BYTES);
      offsets.add(plain.size());
    }
  }

  private void addDecimals(WideDecimalVector decimals, int[] rows, int from, int to) {
    for (int i = from; i < to; i++) {
      plain.setSize(decimals.putBytes(rows[i], element.type_length, plain.array(), plain.size()));
      offsets.add(plain.size());
    }
  }
}
