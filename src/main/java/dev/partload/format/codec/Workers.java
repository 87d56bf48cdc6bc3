package dev.partload.format.codec;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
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
        pool = Executors.newFixedThreadPool(threads, Workers::newThread);
      }
      pool.execute(task);
    }
    return task;
  }

  /** Does the work here if no thread has taken it up, and else waits for it. */
  public static <T> T await(FutureTask<T> task) throws IOException {
    task.run();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while a file was encoded");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IOException("a file could not be encoded: " + e.getCause(), e);
    }
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdown();
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "partload-encoder");
    thread.setDaemon(true);
    return thread;
  }
}
