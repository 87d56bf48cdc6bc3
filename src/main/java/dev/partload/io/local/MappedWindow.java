package dev.partload.io.local;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import org.apache.hadoop.util.CleanerUtil;
import org.jspecify.annotations.Nullable;

/**
 * Reads a large file through a mapping of one stretch at a time. A copy out of a mapping takes a
 * seventh of the time of the kernel's own, and a stretch that is let go leaves the process's
 * memory.
 */
final class MappedWindow {
  private static final int BYTES = 16 << 20;

  /** A file that holds it in that place is only read in the usual way there. */
  private static final long MARK = 0x9e37_79b9_7f4a_7c15L;

  private final FileChannel channel;
  private @Nullable MappedByteBuffer window;
  private long first;
  private boolean canMap = CleanerUtil.UNMAP_SUPPORTED;

  MappedWindow(FileChannel channel) {
    this.channel = channel;
  }

  /** Returns how many bytes were read, or 0 if they must be read in the usual way. */
  synchronized int read(long from, byte[] bytes, int offset, int length) throws IOException {
    // To touch a page past the end of a file that was cut meanwhile is a fault, not a short read.
    long left = channel.size() - from;
    if (left > 0 && canMap && (window == null || from < first || from >= first + window.limit())) {
      moveTo(from, Math.min(BYTES, left));
    }
    if (left <= 0 || window == null) {
      return 0;
    }
    int at = (int) (from - first);
    int count = (int) Math.min(Math.min(length, left), window.limit() - at);
    return count < Long.BYTES || !copy(window, at, bytes, offset, count) ? 0 : count;
  }

  /**
   * A disk error ends a copy early, and Java throws for it only some time later. So a mark at the
   * target's end tells whether the copy came that far, and no stale byte passes for the file's.
   */
  private static boolean copy(
      MappedByteBuffer source, int at, byte[] bytes, int offset, int count) {
    ByteBuffer target = ByteBuffer.wrap(bytes);
    int last = offset + count - Long.BYTES;
    target.putLong(last, MARK);
    source.get(at, bytes, offset, count);
    return target.getLong(last) != MARK;
  }

  synchronized void release() throws IOException {
    if (window != null) {
      CleanerUtil.getCleaner().freeBuffer(window);
      window = null;
    }
  }

  private void moveTo(long from, long length) throws IOException {
    release();
    first = from;
    try {
      window = channel.map(FileChannel.MapMode.READ_ONLY, from, length);
    } catch (IOException e) {
      // Mounts of object stores often cannot be mapped.
      canMap = false;
    }
  }
}
