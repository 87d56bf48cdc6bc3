package dev.partload.format.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The threads that encode pages: the caller's own, and a pool for the spare cores. */
final class Encoders implements Closeable {
  /** Work on one leaf. */
  interface Work {
    void run(PagePacker packer) throws IOException;
  }

  private final PageCodec codec;
  private final Deque<PagePacker> idle = new ConcurrentLinkedDeque<>();
  private final @Nullable ExecutorService pool;

  Encoders(PageCodec codec, int threads) {
    this.codec = codec;
    pool = threads > 1 ? Executors.newFixedThreadPool(threads - 1, Encoders::newThread) : null;
  }

  /** Starts the work. With no pool it is done on return, and there is nothing to wait for. */
  @Nullable FutureTask<?> start(Work work) throws IOException {
    if (pool == null) {
      run(work);
      return null;
    }
    FutureTask<?> task =
        new FutureTask<>(
            () -> {
              run(work);
              return null;
            });
    pool.execute(task);
    return task;
  }

  /** Does the work here if no thread has taken it up yet, and otherwise waits for it. */
  static void finish(FutureTask<?> task) throws IOException {
    task.run();
    try {
      task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while encoding a Parquet page");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IOException("could not encode a Parquet page: " + e.getCause(), e);
    }
  }

  @Override
  public void close() throws IOException {
    if (pool != null) {
      pool.shutdownNow();
    }
    for (PagePacker packer; (packer = idle.poll()) != null; ) {
      packer.close();
    }
  }

  private void run(Work work) throws IOException {
    PagePacker packer = idle.poll();
    if (packer == null) {
      packer = new PagePacker(codec);
    }
    work.run(packer);
    idle.push(packer);
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "parquet-encoder");
    thread.setDaemon(true);
    return thread;
  }
}
