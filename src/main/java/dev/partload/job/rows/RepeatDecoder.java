package dev.partload.job.rows;

import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.StampedStrings;
import java.util.Arrays;

/** Reads what a {@link RepeatEncoder} wrote. A definition holds until its id is defined again. */
final class RepeatDecoder {
  private static final int SPARE_BYTES = 8 << 10;

  private ByteBuilder strings = new ByteBuilder(0);
  private ByteBuilder spare = new ByteBuilder(0);
  private int liveBytes;
  private int lastStamp;

  // By id.
  private int[] starts = new int[0];
  private int[] lengths = new int[0];
  private int[] stamps = new int[0];

  /** As {@link ValueCodec#getAll}, from a row on. The strings last until the next call. */
  void getAll(StampedStrings values, int first, int rows, byte[] bytes, int[] positions) {
    if (strings.size() > 2 * liveBytes + SPARE_BYTES) {
      dropOutdated();
    }
    if (values.stamps.length < rows) {
      values.stamps = new int[positions.length];
    }
    values.hasStamps = true;
    Arrays.fill(values.stamps, 0, rows, StampedStrings.NONE);
    for (int row = first; row < rows; row++) {
      int at = positions[row];
      int head = LittleEndian.getInt(bytes, at);
      int id = (char) (head >>> Byte.SIZE);
      if ((head & 0xff) == RowBytes.REPEAT) {
        positions[row] = at + RepeatEncoder.HEAD_BYTES;
        point(values, row, id);
      } else if ((head & 0xff) == RowBytes.DEFINITION) {
        positions[row] = define(id, bytes, at + RepeatEncoder.HEAD_BYTES);
        point(values, row, id);
      } else {
        positions[row] =
            bytes[at] == 0
                ? ValueCodec.getNull(values, row, at)
                : BytesCodec.get(values, row, bytes, at);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void point(StampedStrings values, int row, int id) {
    if (values.vector[row] != strings.array()) {
      values.vector[row] = strings.array();
    }
    values.start[row] = starts[id];
    values.length[row] = lengths[id];
    values.stamps[row] = stamps[id];
  }

  private int define(int id, byte[] bytes, int at) {
    if (id >= starts.length) {
      starts = Arrays.copyOf(starts, 2 * id + 16);
      lengths = Arrays.copyOf(lengths, starts.length);
      stamps = Arrays.copyOf(stamps, starts.length);
    }
    int length = RowBytes.length(bytes, at);
    int start = RowBytes.afterLength(bytes, at);
    liveBytes += length - lengths[id];
    lengths[id] = length;
    stamps[id] = ++lastStamp;
    keep(id, bytes, start);
    return start + length;
  }

  private void keep(int id, byte[] bytes, int start) {
    starts[id] = strings.size();
    strings.reserve(lengths[id] + RowBytes.SLACK);
    strings.write(bytes, start, lengths[id]);
  }

  private void dropOutdated() {
    ByteBuilder old = strings;
    strings = spare;
    spare = old;
    strings.setSize(0);
    for (int id = 0; id < starts.length; id++) {
      keep(id, old.array(), starts[id]);
    }
  }
}
