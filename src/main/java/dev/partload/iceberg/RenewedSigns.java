package dev.partload.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.Threads;
import dev.partload.target.log.TableStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * On HDFS and S3 a sign is an empty file that its process writes again and again. A write that
 * gives up without removing it leaves a word in it, so that nobody need wait for its silence. Nor
 * need a process on the same machine, which finds the writer's in the name.
 */
final class RenewedSigns implements WriteSigns {
  private static final int RENEWALS_IN_A_TIMEOUT = 10;
  private static final long SHORTEST_PAUSE_MILLIS = 1000;
  private static final byte[] ALIVE = {};
  private static final byte[] ENDED = "ended\n".getBytes(UTF_8);

  private final IcebergSite site;
  private final FileSystem fs;
  private final Path folder;

  RenewedSigns(IcebergSite site, Path folder) throws IOException {
    this.site = site;
    this.folder = folder;
    fs = folder.getFileSystem(site.conf());
  }

  @Override
  public List<TableStatus.Worker> list() throws IOException {
    long longAgo = System.currentTimeMillis() - site.settings().stagingTimeout().toMillis();
    List<TableStatus.Worker> writes = new ArrayList<>();
    try {
      for (FileStatus sign : fs.listStatus(folder)) {
        String name = sign.getPath().getName();
        writes.add(
            new TableStatus.Worker(
                sign.getPath().toString(),
                sign.getLen() == 0
                    && sign.getModificationTime() > longAgo
                    && !ProcessNames.hasEnded(name.substring(name.indexOf('_') + 1))));
      }
    } catch (FileNotFoundException e) {
      // Nothing has been written yet.
    }
    return writes;
  }

  @Override
  public Sign raise(String name) throws IOException {
    Path file = new Path(folder, name + "_" + ProcessNames.of(ProcessHandle.current().pid()));
    write(file, ALIVE);
    Renewed sign = new Renewed(file);
    Threads.daemon("heartbeat", sign::renewUntilClosed).start();
    return sign;
  }

  /** Two recoveries may both do so, and do no harm. */
  @Override
  public Sign seize(String name) {
    return new Sign() {
      @Override
      public void remove() throws IOException {
        fs.delete(new Path(folder, name), false);
      }

      @Override
      public void close() {}
    };
  }

  private void write(Path file, byte[] bytes) throws IOException {
    try (OutputStream out = fs.create(file, true)) {
      out.write(bytes);
    }
  }

  private final class Renewed implements Sign {
    private final Path file;
    private final CountDownLatch over = new CountDownLatch(1);

    Renewed(Path file) {
      this.file = file;
    }

    @Override
    public synchronized void remove() throws IOException {
      if (over.getCount() > 0) {
        fs.delete(file, false);
        over.countDown();
      }
    }

    @Override
    public synchronized void close() {
      if (over.getCount() > 0) {
        over.countDown();
        site.tidy("mark " + file + " as ended", () -> write(file, ENDED));
      }
    }

    void renewUntilClosed() {
      long pause =
          Math.max(
              SHORTEST_PAUSE_MILLIS,
              site.settings().stagingTimeout().toMillis() / RENEWALS_IN_A_TIMEOUT);
      try {
        while (!over.await(pause, TimeUnit.MILLISECONDS)) {
          renew();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    private synchronized void renew() {
      try {
        if (over.getCount() > 0) {
          write(file, ALIVE);
        }
      } catch (IOException | RuntimeException e) {
        // The next one may get through.
      }
    }
  }
}
