package dev.partload.load;

import dev.partload.io.Locations;
import dev.partload.job.LoadJob;
import dev.partload.job.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** A private folder that tasks can reach, for a job whose output is not published. */
public final class WorkFolder implements Closeable {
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
    Path path = new Path(fs.getHomeDirectory(), ".partload-work-" + UUID.randomUUID());
    FileSystem.mkdirs(fs, path, new FsPermission((short) 0700));
    fs.deleteOnExit(path);
    return new WorkFolder(path, () -> delete(fs, path));
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    removal.run();
  }

  private static void delete(FileSystem fs, Path path) {
    try {
      fs.delete(path, true);
    } catch (IOException e) {
      // The statement may have committed, and must not seem to have failed. The exit tries again.
    }
  }
}
