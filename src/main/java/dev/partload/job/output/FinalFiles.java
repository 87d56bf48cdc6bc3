package dev.partload.job.output;

import dev.partload.io.Locations;
import dev.partload.io.Parallel;
import dev.partload.io.local.AtomicMove;
import dev.partload.plan.DataFolder;
import dev.partload.plan.PartitionScheme;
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
  private final Set<String> folders = new HashSet<>();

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

  /** The folder of a partition, from what {@link PartitionScheme#folderOf} gives. */
  Path folder(String relative) {
    String escaped = relative.replace("%", "%25");
    for (int slash = escaped.indexOf('/'); slash > 0; slash = escaped.indexOf('/', slash + 1)) {
      folders.add(escaped.substring(0, slash));
    }
    folders.add(escaped);
    return under(escaped);
  }

  /** A path that no other attempt has. */
  Path next(Path folder, String extension) {
    Path path = Locations.plainChild(folder, prefix + "-" + named.size() + extension);
    named.add(path);
    return path;
  }

  /** Makes the files' names survive a power cut, and those of the folders that lead to them. */
  void sync() throws IOException {
    if (named.isEmpty()) {
      return;
    }
    Set<Path> all = new HashSet<>(List.of(root));
    all.add(root.isRoot() ? root : root.getParent());
    for (String folder : folders) {
      all.add(under(folder));
    }
    Parallel.forEach(SYNC_THREADS, List.copyOf(all), folder -> AtomicMove.sync(fs, folder));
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

  private Path under(String escaped) {
    return escaped.isEmpty() ? root : Locations.plainChild(root, escaped);
  }
}
