package dev.partload.load.listing;

import dev.partload.io.BadInputException;
import dev.partload.io.Locations;
import dev.partload.io.Messages;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the files of an Iceberg table out of a load: only its manifests say which rows are live.
 */
final class IcebergFolders {
  private static final Pattern METADATA_FILE =
      Pattern.compile("(v\\d+|\\d+-[0-9a-f-]{36})(\\.gz)?\\.metadata\\.json(\\.gz)?");

  private final Configuration conf;
  private final Set<Path> cleared = new HashSet<>();
  private @Nullable String lastFolder;

  IcebergFolders(Configuration conf) {
    this.conf = conf;
  }

  /** Refuses a table's folder, and whatever lies in its data folder. */
  void refuse(FileStatus input) throws IOException {
    if (input.isDirectory()) {
      refuseIfTable(input.getPath(), input);
    }
    // Making a path costs more than listing a file.
    String path = input.getPath().toUri().getPath();
    String folder = input.isDirectory() ? path : path.substring(0, path.lastIndexOf('/'));
    if (folder.equals(lastFolder)) {
      return;
    }
    lastFolder = folder;
    for (Path at = input.getPath(); at.getParent() != null; at = at.getParent()) {
      if (at.getName().equals("data")) {
        refuseIfTable(at.getParent(), input);
      }
    }
  }

  private void refuseIfTable(Path folder, FileStatus input) throws IOException {
    Path metadata = new Path(folder, "metadata");
    FileSystem fs = folder.getFileSystem(conf);
    if (cleared.add(folder)
        && fs.exists(metadata)
        && fs.listStatus(metadata, file -> METADATA_FILE.matcher(file.getName()).matches()).length
            > 0) {
      throw new BadInputException(
          "The input "
              + Messages.printable(Locations.shown(input.getPath()))
              + (folder.equals(input.getPath())
                  ? " is an Iceberg table"
                  : " belongs to the Iceberg table at "
                      + Messages.printable(Locations.shown(folder)))
              + ", whose files also hold rows that were deleted or replaced. Copy its rows with 'partload sql' and INSERT ... SELECT, or leave it out with --exclude.");
    }
  }
}
