package dev.partload.format.writable;

import dev.partload.format.codec.BigEndian;
import org.apache.hadoop.io.WritableUtils;

/** Reads Hadoop's numbers from some bytes, and never past their end. */
public final class Cursor {
  private byte[] bytes = new byte[0];
  private int at;
  private int end;

  public Cursor reset(byte[] newBytes, int start, int length) {
    bytes = newBytes;
    at = start;
    end = start + length;
    return this;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int remaining() {
    return end - at;
  }

  /** Passes over some bytes, and returns their start. */
  public int take(int length) {
    if (length < 0 || length > end - at) {
      throw new IllegalArgumentException("a value is longer than the place that holds it");
    }
    at += length;
    return at - length;
  }

  /** A signed number with its highest byte first. */
  public long fixed(int length) {
    return BigEndian.get(bytes, take(length), length);
  }

  public long varLong() {
    byte first = bytes[take(1)];
    int length = WritableUtils.decodeVIntSize(first) - 1;
    if (length == 0) {
      return first;
    }
    long magnitude = fixed(length) & (-1L >>> (Long.SIZE - Byte.SIZE * length));
    return WritableUtils.isNegativeVInt(first) ? ~magnitude : magnitude;
  }

  public int varInt() {
    return Math.toIntExact(varLong());
  }
}
