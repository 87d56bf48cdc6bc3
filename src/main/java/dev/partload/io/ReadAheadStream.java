package dev.partload.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Reads a stream on a thread of its own, so that inflating and parsing each have a core. */
public final class ReadAheadStream extends BlockInputStream {
  private static final int BLOCK_BYTES = 256 * 1024;
  private static final int BLOCKS = 16;

  private final InputStream in;
  private final ExecutorService thread = Executors.newSingleThreadExecutor(ReadAheadStream::daemon);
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
    lent = await(coming.remove());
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
    await(closed);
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

  private static <T> T await(Future<T> result) throws IOException {
    try {
      return result.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The read was interrupted.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IOException(e.getCause());
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "read-ahead");
    thread.setDaemon(true);
    return thread;
  }
}
