package dev.partload.format.parquet.read;

import dev.partload.table.value.LittleEndian;
import java.io.EOFException;

/**
 * A place in some of a page's bytes. Their array is used again for later pages, so only this end,
 * and not the array's, keeps a damaged page from giving the values of an earlier one.
 */
final class PageBytes {
  /** The bytes that an array has after a page, so that whole words can be read. */
  static final int SLACK = 64;

  static final PageBytes NONE = new PageBytes(new byte[SLACK], 0, 0);

  final byte[] array;
  final int end;
  private int position;

  PageBytes(byte[] array, int start, int end) {
    this.array = array;
    this.end = end;
    position = start;
  }

  /** This array if it has room for so many bytes, or else a new one. */
  static byte[] roomFor(int length, byte[] array) {
    // A column's next pages are seldom much larger.
    return length <= array.length - SLACK
        ? array
        : new byte[Math.addExact(length, length / 8 + SLACK)];
  }

  int position() {
    return position;
  }

  int remaining() {
    return end - position;
  }

  /** Passes so many bytes, and returns where they start. */
  int take(long length) throws EOFException {
    if (length < 0 || length > remaining()) {
      throw cutShort();
    }
    position += (int) length;
    return position - (int) length;
  }

  PageBytes slice(int length) throws EOFException {
    return new PageBytes(array, take(length), position);
  }

  /** The bytes that follow their own length. */
  PageBytes sizedSlice() throws EOFException {
    return slice(LittleEndian.getInt(array, take(Integer.BYTES)));
  }

  int unsignedByte() throws EOFException {
    return array[take(1)] & 0xFF;
  }

  long varint() throws EOFException {
    long value = 0;
    for (int shift = 0, part = 0x80; part >= 0x80; shift += 7) {
      part = unsignedByte();
      value |= (part & 0x7FL) << shift;
    }
    return value;
  }

  static EOFException cutShort() {
    return new EOFException("a page has fewer values than its header says");
  }
}
