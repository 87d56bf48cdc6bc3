package dev.partload.format.parquet.write;

import dev.partload.format.codec.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The threads that encode pages: the caller's own, and a pool for the spare cores. */
final class Encoders implements Closeable {
  /** Work on one leaf. */
  interface Work {
    void run(PagePacker packer) throws IOException;
  }

  private final Supplier<PagePacker> packers;
  private final Deque<PagePacker> idle = new ArrayDeque<>();
  private final @Nullable Workers pool;

  Encoders(Supplier<PagePacker> packers, int threads) {
    this.packers = packers;
    pool = threads > 1 ? new Workers(threads - 1) : null;
  }

  /** Starts the work. With no pool it is done on return, and there is nothing to wait for. */
  @Nullable FutureTask<?> start(Work work) throws IOException {
    if (pool == null) {
      run(work);
      return null;
    }
    return pool.start(
        () -> {
          run(work);
          return null;
        });
  }

  @Override
  public void close() throws IOException {
    if (pool != null) {
      pool.close();
    }
    for (PagePacker packer; (packer = takeIdle()) != null; ) {
      packer.close();
    }
  }

  private void run(Work work) throws IOException {
    PagePacker packer = takeIdle();
    if (packer == null) {
      packer = packers.get();
    }
    work.run(packer);
    synchronized (this) {
      idle.push(packer);
    }
  }

  private synchronized @Nullable PagePacker takeIdle() {
    return idle.poll();
  }
}
