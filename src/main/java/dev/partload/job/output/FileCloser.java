package dev.partload.job.output;

import dev.partload.io.Failures;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.StreamCapabilities;
import org.jspecify.annotations.Nullable;

/**
 * Syncs and closes finished files beside the task, which would otherwise wait for each disk write.
 */
final class FileCloser implements AutoCloseable {
  /** For all the tasks of a JVM, to stay well within a limit of 256 open files. */
  private static final Semaphore OPEN_FILES = new Semaphore(32);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  void syncAndClose(FSDataOutputStream file) throws IOException, InterruptedException {
    // An object store has no sync, and needs none: an object is safe once it is closed. Until then
    // its last megabytes are in memory, and each counts as a file.
    boolean syncs = file.hasCapability(StreamCapabilities.HSYNC);
    int weight = syncs ? 1 : 1 + (int) Math.min(15, file.getPos() >> 20);
    OPEN_FILES.acquire(weight);
    threads.execute(
        () -> {
          try (file) {
            if (syncs) {
              file.hsync();
            }
          } catch (Throwable e) {
            failure.compareAndSet(null, e);
          } finally {
            OPEN_FILES.release(weight);
          }
        });
    throwAnyFailure();
  }

  /** Returns once every file is safely on disk. */
  void await() throws IOException, InterruptedException {
    threads.shutdown();
    threads.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
    throwAnyFailure();
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  private void throwAnyFailure() throws IOException {
    Throwable first = failure.get();
    if (first != null) {
      throw new IOException("Cannot close a data file: " + Failures.describe(first), first);
    }
  }
}
