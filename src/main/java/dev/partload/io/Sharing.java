package dev.partload.io;

import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** Opens what one user has made to those who share the folder around it, whatever the umask. */
public final class Sharing {
  private Sharing() {}

  /** Gives a path the model's group, and those of these bits that the model has. */
  public static void share(FileSystem fs, Path path, FileStatus model, int bits)
      throws IOException {
    FileStatus made = fs.getFileStatus(path);
    int mode = model.getPermission().toShort() & bits;
    if (!made.getGroup().equals(model.getGroup())) {
      try {
        fs.setOwner(path, null, model.getGroup());
      } catch (IOException notOurGroup) {
        return; // its rights must not go to another group
      }
    }
    if (made.getPermission().toShort() != mode) {
      fs.setPermission(path, new FsPermission((short) mode));
    }
  }
}
