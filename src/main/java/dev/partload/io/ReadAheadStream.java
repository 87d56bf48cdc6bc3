package dev.partload.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Reads a stream on a thread of its own, so that inflating and parsing each have a core. */
public final class ReadAheadStream extends BlockInputStream {
  private static final int BLOCK_BYTES = 256 * 1024;
  private static final int BLOCKS = 16;

  private final InputStream in;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(work -> Threads.daemon("read-ahead", work));
  private final Queue<Future<ByteBuffer>> coming = new ArrayDeque<>();
  private @Nullable ByteBuffer lent;
  private volatile boolean stopped;

  public ReadAheadStream(InputStream in) {
    this.in = in;
    for (int i = 0; i < BLOCKS; i++) {
      fillLater(ByteBuffer.allocate(BLOCK_BYTES));
    }
  }

  @Override
  protected @Nullable ByteBuffer nextBlock() throws IOException {
    if (lent != null) {
      fillLater(lent);
    }
    lent = Threads.await(coming.remove());
    return lent.hasRemaining() ? lent : null;
  }

  /** The source is closed on the reading thread: a native codec must not be freed while in use. */
  @Override
  public void close() throws IOException {
    if (thread.isShutdown()) {
      return;
    }
    stopped = true;
    Future<Boolean> closed =
        thread.submit(
            () -> {
              in.close();
              return true;
            });
    thread.shutdown();
    Threads.await(closed);
  }

  private void fillLater(ByteBuffer block) {
    coming.add(thread.submit(() -> fill(block)));
  }

  private ByteBuffer fill(ByteBuffer block) throws IOException {
    int count = 0;
    try {
      count = stopped ? 0 : in.readNBytes(block.array(), block.arrayOffset(), BLOCK_BYTES);
    } finally {
      if (count < BLOCK_BYTES) {
        stopped = true;
      }
    }
    return block.position(0).limit(count);
  }
}
