package dev.partload.format.codec;

import dev.partload.io.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Threads that encode and compress for one writer. They start when there first is work. */
public final class Workers implements Closeable {
  private final int threads;
  private @Nullable ExecutorService pool;

  /** With no threads, work is done when it is awaited. */
  public Workers(int threads) {
    this.threads = threads;
  }

  public <T> FutureTask<T> start(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    if (threads > 0) {
      if (pool == null) {
        pool =
            Executors.newFixedThreadPool(threads, loop -> Threads.daemon("partload-encoder", loop));
      }
      pool.execute(task);
    }
    return task;
  }

  /** Does the work here if no thread has taken it up, and else waits for it. */
  public static <T> T await(FutureTask<T> task) throws IOException {
    task.run();
    return Threads.await(task);
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdown();
    }
  }
}
