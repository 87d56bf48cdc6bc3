package dev.partload.job.rows;

import dev.partload.format.StringDictionary;
import dev.partload.table.value.LittleEndian;
import java.util.BitSet;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/**
 * Sends each of a column's repeated strings to a group only once, with an id, and from then on only
 * the id. A group's rows must all reach one {@link RepeatDecoder}, in their order.
 */
final class RepeatEncoder {
  /** The mark and the id. */
  static final int HEAD_BYTES = 3;

  /** The memory below which one is of no use. */
  static final int LEAST_BYTES = 32 << 10;

  private static final int MOST_IDS = 4096;

  /** With more pairs of a string and a group, most rows would be the first of their pair. */
  private static final int MOST_PAIRS = 1 << 19;

  /** Shorter strings are copied faster than they are looked up. */
  private static final int LEAST_MEAN_LENGTH = 32;

  private static final int LONGEST_STRING = 512;
  private static final int FIRST_PAUSE = 16;

  // A column that ids would help shows at least these repeats within these rows.
  private static final int TELLING_ROWS = 400;
  private static final int TELLING_REPEATS = 8;

  private final long mostBytes;
  private StringDictionary strings = new StringDictionary();

  /** The pairs that were sent, each as an id above the bits for a group. */
  private BitSet sent = new BitSet(0);

  private int groupBits;

  /** The ids that may be given. It is 0 for the rest of a batch that has filled the memory. */
  private int ids;

  private long repeats;
  private long definitions;

  // In batches.
  private long pauseLeft;
  private long nextPause = FIRST_PAUSE;

  RepeatEncoder(long mostBytes) {
    this.mostBytes = mostBytes;
  }

  /**
   * As {@link ValueCodec#putAll}, or else returns false and does nothing, if that would not pay.
   *
   * @param routes for each row its group, or a negative number if it will not be sent
   */
  boolean putAll(
      BytesColumnVector values, int rows, int[] routes, int groups, byte[] bytes, int[] positions) {
    if (pauseLeft-- > 0) {
      return false;
    }
    if (groups > 1 << groupBits) {
      groupBits = Integer.SIZE - Integer.numberOfLeadingZeros(groups - 1);
      forget();
    }
    ids = Math.min(MOST_IDS, MOST_PAIRS >> groupBits);
    if (bytesOf(values, rows) < (long) LEAST_MEAN_LENGTH * rows
        || ids == 0
        || (strings.size() == 0 && isAllNew(values, rows))) {
      pause();
      return false;
    }
    for (int row = 0; row < rows; row++) {
      positions[row] = put(values, row, routes[row], bytes, positions[row]);
    }
    if (strings.size() > ids) {
      if (repeats < 4 * definitions + rows) {
        pause();
      }
      forget();
    }
    return true;
  }

  /**
   * Looks before anything is sent: a single id takes its column's page the slow way in a reducer.
   */
  private boolean isAllNew(BytesColumnVector values, int rows) {
    int row = 0;
    while (row < rows && row - strings.size() < TELLING_REPEATS && !isFull()) {
      if (!values.isNull[row]) {
        idOf(values, row);
      }
      row++;
    }
    int repeated = row - strings.size();
    forget();
    return repeated < TELLING_REPEATS && row >= TELLING_ROWS;
  }

  /** Past the last id for a string that can have none. */
  private int idOf(BytesColumnVector values, int row) {
    byte[] source = values.vector[row];
    int start = values.start[row];
    int length = values.length[row];
    return ids == 0 || length > LONGEST_STRING || start + Long.BYTES > source.length
        ? ids
        : strings.idOf(source, start, length);
  }

  private boolean isFull() {
    return strings.heldBytes() + sent.size() / Byte.SIZE > mostBytes;
  }

  private int put(BytesColumnVector values, int row, int group, byte[] bytes, int at) {
    if (values.isNull[row] || group < 0) {
      return ValueCodec.putNull(bytes, at);
    }
    int id = idOf(values, row);
    if (id < ids && sent.get(id << groupBits | group)) {
      repeats++;
      LittleEndian.putInt(bytes, at, id << Byte.SIZE | RowBytes.REPEAT);
      return at + HEAD_BYTES;
    }
    int end =
        BytesCodec.put(
            values, row, bytes, id < ids ? define(id, group, bytes, at) : at, values.length[row]);
    if (isFull()) {
      ids = 0;
    }
    return end;
  }

  private int define(int id, int group, byte[] bytes, int at) {
    definitions++;
    sent.set(id << groupBits | group);
    LittleEndian.putInt(bytes, at, id << Byte.SIZE | RowBytes.DEFINITION);
    return at + HEAD_BYTES;
  }

  private static long bytesOf(BytesColumnVector values, int rows) {
    long bytes = 0;
    for (int row = 0; row < rows; row++) {
      bytes += values.isNull[row] ? 0 : values.length[row];
    }
    return bytes;
  }

  private void pause() {
    pauseLeft = nextPause;
    nextPause *= 2;
  }

  private void forget() {
    strings = new StringDictionary();
    sent = new BitSet(0);
    repeats = 0;
    definitions = 0;
  }
}
