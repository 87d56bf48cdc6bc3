package dev.partload.job.shuffle;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The start of a spill, for as long as the process has room for it. It lies outside the heap, where
 * the garbage collector would copy it.
 */
final class SpillMemory {
  private static final int SLAB_BITS = 20;
  private static final int SLAB_BYTES = 1 << SLAB_BITS;

  /** Java frees such memory only late, so it serves one job after another. */
  private static final Deque<ByteBuffer> IDLE = new ArrayDeque<>();

  private static long bytesInUse;

  private final long mostBytes;
  private final List<ByteBuffer> slabs = new ArrayList<>();
  private long length;

  /** The limit is for all spills together. */
  SpillMemory(long mostBytes) {
    this.mostBytes = mostBytes;
  }

  long length() {
    return length;
  }

  /** Returns how many of the bytes it took. */
  int append(byte[] bytes, int count) {
    int done = 0;
    while (done < count && (length >> SLAB_BITS < slabs.size() || grow())) {
      int piece = Math.min(count - done, SLAB_BYTES - inSlab(length));
      slabs.get(slabs.size() - 1).put(inSlab(length), bytes, done, piece);
      done += piece;
      length += piece;
    }
    return done;
  }

  /** Returns how many of the bytes it has. */
  int read(long offset, byte[] bytes, int start, int count) {
    int done = 0;
    for (long at = offset; done < count && at < length; at = offset + done) {
      int piece = Math.min(count - done, SLAB_BYTES - inSlab(at));
      slabs.get((int) (at >> SLAB_BITS)).get(inSlab(at), bytes, start + done, piece);
      done += piece;
    }
    return done;
  }

  void free() {
    synchronized (IDLE) {
      bytesInUse -= (long) slabs.size() * SLAB_BYTES;
      IDLE.addAll(slabs);
    }
    slabs.clear();
  }

  private boolean grow() {
    ByteBuffer idle;
    synchronized (IDLE) {
      if (bytesInUse + SLAB_BYTES > mostBytes) {
        return false;
      }
      bytesInUse += SLAB_BYTES;
      idle = IDLE.poll();
    }
    return slabs.add(idle != null ? idle : ByteBuffer.allocateDirect(SLAB_BYTES));
  }

  private static int inSlab(long offset) {
    return (int) offset & (SLAB_BYTES - 1);
  }
}
