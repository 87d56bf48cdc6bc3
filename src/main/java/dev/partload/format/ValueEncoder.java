package dev.partload.format;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Turns the values of one column, nulls included, into a format's bytes.
 *
 * <p>Encoders store whole words, so they may spoil up to {@link #SLACK} bytes past a value's end.
 */
public abstract class ValueEncoder {
  public static final int SLACK = 16;

  /** A length that none of these rows passes. */
  public abstract long maxLength(ColumnVector vector, int from, int to);

  /** Writes one value, and returns its end. */
  public abstract int encode(ColumnVector vector, int row, byte[] out, int at);

  /**
   * Writes each row at its own cursor, and moves that on. The common types override this with the
   * same loop, because the JIT inlines only a call that has met one class.
   */
  public void encodeAll(ColumnVector vector, int from, int to, byte[] out, int[] cursors) {
    for (int row = from; row < to; row++) {
      cursors[row] = encode(vector, row, out, cursors[row]);
    }
  }
}
