package dev.partload.job.shuffle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Walks the keys of one segment, holding only a few kilobytes of it. */
final class SegmentCursor implements Comparable<SegmentCursor> {
  private final ShuffleLane.Segment segment;
  private ByteBuffer window = ByteBuffer.allocate(4 << 10).limit(0);
  private int fetched;

  /** The key as a BytesWritable is serialized: its length, then its bytes. */
  private byte[] key = new byte[0];

  private long blockOffset;
  private int blockLength;

  SegmentCursor(ShuffleLane.Segment segment) {
    this.segment = segment;
  }

  /** Moves to the next key, and says whether there is one. */
  boolean advance() throws IOException {
    if (fetched == segment.length() && !window.hasRemaining()) {
      return false;
    }
    require(Integer.BYTES);
    key = new byte[Integer.BYTES + window.getInt(window.position())];
    require(key.length + Long.BYTES + Integer.BYTES);
    blockOffset = window.get(key).getLong();
    blockLength = window.getInt();
    return true;
  }

  byte[] key() {
    return key;
  }

  int blockLength() {
    return blockLength;
  }

  void readBlock(byte[] target, int start) throws IOException {
    segment.spill().read(blockOffset, target, start, blockLength);
  }

  @Override
  public int compareTo(SegmentCursor other) {
    return Arrays.compareUnsigned(
        key, Integer.BYTES, key.length, other.key, Integer.BYTES, other.key.length);
  }

  private void require(int bytes) throws IOException {
    if (window.remaining() >= bytes) {
      return;
    }
    window = bytes > window.capacity() ? ByteBuffer.allocate(bytes).put(window) : window.compact();
    int count = Math.min(window.remaining(), segment.length() - fetched);
    segment.spill().read(segment.offset() + fetched, window.array(), window.position(), count);
    fetched += count;
    window.position(window.position() + count).flip();
  }
}
