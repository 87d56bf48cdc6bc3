package dev.partload.format.parquet.read;

import dev.partload.format.parquet.file.RangeInput;
import java.io.EOFException;
import java.io.InputStream;
import org.apache.hadoop.fs.PositionedReadable;

/** A window on the stored bytes of one column's chunks, from which pages are taken in place. */
final class ChunkInput extends InputStream {
  private final PositionedReadable file;
  private final long fileLength;
  private final int readAhead;
  private byte[] window = new byte[0];
  private int position;
  private int limit;

  /** The offset in the file of the byte at the limit. */
  private long offset;

  private long chunkEnd;

  ChunkInput(PositionedReadable file, long fileLength, int readAhead) {
    this.file = file;
    this.fileLength = fileLength;
    this.readAhead = readAhead;
  }

  /** The length only bounds the reading ahead, as old writers gave too short a one. */
  void open(long start, long length) {
    position = limit = 0;
    offset = start;
    chunkEnd = start + length;
  }

  @Override
  public int read() throws EOFException {
    require(1);
    return window[position++] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int start, int length) throws EOFException {
    require(length);
    System.arraycopy(window, position, bytes, start, length);
    position += length;
    return length;
  }

  /** They last until more is read. */
  PageBytes take(int length) throws EOFException {
    require(length);
    position += length;
    return new PageBytes(window, position - length, position);
  }

  private void require(int length) throws EOFException {
    int unread = limit - position;
    if (length < 0 || length - unread > fileLength - offset) {
      throw new EOFException("a page goes past the end of its column");
    }
    if (length > unread) {
      int size =
          (int)
              Math.max(
                  length, Math.min(readAhead, unread + Math.min(chunkEnd, fileLength) - offset));
      byte[] old = window;
      window = PageBytes.roomFor(size, old);
      System.arraycopy(old, position, window, 0, unread);
      offset += new RangeInput(file, offset, fileLength).read(window, unread, size - unread);
      position = 0;
      limit = size;
    }
  }
}
