package dev.partload.load;

import dev.partload.format.time.TimeStyle;
import dev.partload.io.Locations;
import dev.partload.io.Threads;
import dev.partload.job.LoadJob;
import dev.partload.job.runner.Scratch;
import dev.partload.registry.StorageFormats;
import dev.partload.table.FileLayout;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import dev.partload.target.TableWrite;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** A private folder that tasks can reach, for a job whose output is not published. */
public final class WorkFolder implements Closeable, TableWrite.Folder {
  private static final String PREFIX = ".partload-work-";
  private static final Duration BEAT = Duration.ofMinutes(1);
  private static final Duration SILENCE_OF_THE_DEAD = Duration.ofDays(1);

  private final Path path;
  private final Runnable removal;

  private WorkFolder(Path path, Runnable removal) {
    this.path = path;
    this.removal = removal;
  }

  public static WorkFolder create(Configuration conf) throws IOException {
    if (!LoadJob.runsOnACluster(conf)) {
      Scratch scratch = Scratch.create(conf);
      return new WorkFolder(Locations.of(scratch.folder()), scratch::close);
    }
    FileSystem fs = FileSystem.get(conf);
    removeAbandoned(fs);
    Path path = new Path(fs.getHomeDirectory(), PREFIX + UUID.randomUUID());
    FileSystem.mkdirs(fs, path, new FsPermission((short) 0700));
    fs.deleteOnExit(path);
    CountDownLatch closed = new CountDownLatch(1);
    Threads.daemon("work folder", () -> showAlive(fs, path, closed)).start();
    return new WorkFolder(
        path,
        () -> {
          closed.countDown();
          delete(fs, path);
        });
  }

  /** For rows between jobs. It is Parquet, which holds every value exactly. */
  public static FileLayout layout(List<Column> columns, String shownAs) {
    Map<String, String> properties =
        new HashMap<>(StorageFormats.of(StorageFormat.PARQUET).compressionProperties("none"));
    // Hive's own calendar lacks ten days of 1582.
    properties.put(TimeStyle.KIND, TimeStyle.Kind.LOCAL.toString());
    properties.put(FileLayout.SHOWN_AS, shownAs);
    return new FileLayout(
        new TableName(TableName.DEFAULT_DATABASE, "query"),
        columns,
        Storage.of(StorageFormat.PARQUET),
        properties);
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public void close() {
    removal.run();
  }

  private static void removeAbandoned(FileSystem fs) throws IOException {
    Path home = fs.getHomeDirectory();
    if (!fs.exists(home)) {
      return;
    }
    long longAgo = System.currentTimeMillis() - SILENCE_OF_THE_DEAD.toMillis();
    for (FileStatus folder : fs.listStatus(home, path -> path.getName().startsWith(PREFIX))) {
      if (folder.getModificationTime() < longAgo) {
        delete(fs, folder.getPath());
      }
    }
  }

  private static void showAlive(FileSystem fs, Path path, CountDownLatch closed) {
    try {
      while (!closed.await(BEAT.toMillis(), TimeUnit.MILLISECONDS)) {
        try {
          fs.setTimes(path, System.currentTimeMillis(), -1);
        } catch (IOException e) {
          // The next beat may get through.
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void delete(FileSystem fs, Path path) {
    try {
      fs.delete(path, true);
    } catch (IOException e) {
      // The statement may have committed, and must not seem to have failed. The exit tries again.
    }
  }
}
