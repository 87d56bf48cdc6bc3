package dev.partload.job.output;

import dev.partload.io.Parallel;
import dev.partload.io.local.AtomicMove;
import dev.partload.plan.DataFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The files that one attempt of a task writes straight into a table's {@link DataFolder}. */
final class FinalFiles {
  /** Syncs that wait together share one flush of the disk. */
  private static final int SYNC_THREADS = 8;

  private final Path root;
  private final FileSystem fs;
  private final String prefix;
  private final List<Path> named = new ArrayList<>();

  FinalFiles(DataFolder folder, TaskAttemptContext task) throws IOException {
    Path given = new Path(folder.location());
    fs = given.getFileSystem(task.getConfiguration());
    root = fs.makeQualified(given);
    // The attempt's id holds that of its job, and a write may run several.
    prefix =
        folder.token()
            + task.getTaskAttemptID().toString().replace("attempt", "").replace('_', '-');
  }

  FileSystem fs() {
    return fs;
  }

  /** A path that no other attempt has. The folder is empty if there are no partitions. */
  Path next(String folder, String extension) {
    String name = prefix + "-" + named.size() + extension;
    Path path = new Path(root, folder.isEmpty() ? name : folder + Path.SEPARATOR + name);
    named.add(path);
    return path;
  }

  /** Makes the files' names survive a power cut, and those of the folders that lead to them. */
  void sync() throws IOException {
    Set<Path> folders = new HashSet<>();
    for (Path file : named) {
      Path folder = file.getParent();
      while (folder != null && folder.depth() >= root.depth() - 1 && folders.add(folder)) {
        folder = folder.getParent();
      }
    }
    Parallel.forEach(SYNC_THREADS, List.copyOf(folders), folder -> AtomicMove.sync(fs, folder));
  }

  /** For an attempt that has failed. What is left is found by its token. */
  void discard() {
    try {
      for (Path file : named) {
        fs.delete(file, false);
      }
    } catch (IOException e) {
      // The failure that led here is the one to report.
    }
  }
}
