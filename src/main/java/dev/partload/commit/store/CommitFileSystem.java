package dev.partload.commit.store;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The file system, as the protocol needs it. Paths are absolute, with no scheme and no escaping.
 *
 * <p>No call makes a parent: that would bring back a folder which another process took away. A
 * missing path is a {@link FileNotFoundException}, and one in the way is Hadoop's {@code
 * FileAlreadyExistsException}.
 */
public interface CommitFileSystem {
  /** A file or a folder. */
  record Entry(String name, boolean folder, long length, long modified) {}

  /** The path for a catalog's location, or null if that is on another file system. */
  @Nullable String pathOf(String location);

  String locationOf(String path);

  /** Whether the folder is or holds the user's home or working folder. */
  boolean holdsHome(String folder) throws IOException;

  @Nullable Entry status(String path) throws IOException;

  List<String> names(String folder) throws IOException;

  /** Takes few calls for a name that starts with a dot, however many partitions lie beside it. */
  List<String> namesStartingWith(String folder, String prefix) throws IOException;

  List<Entry> list(String folder) throws IOException;

  byte[] read(String file) throws IOException;

  /** Writes and syncs a new file. */
  void write(String file, byte[] bytes, FolderPermissions access) throws IOException;

  FolderPermissions access(String folder) throws IOException;

  /** Makes a folder as any other program would. */
  void makeFolder(String folder) throws IOException;

  void makeFolder(String folder, FolderPermissions access) throws IOException;

  /** Makes a folder to take the place of another, so it must inherit no ACL from its own parent. */
  default void makeSuccessor(String folder, FolderPermissions access) throws IOException {
    makeFolder(folder, access);
  }

  /** Opens a file to those who may read such a folder, and returns its length. */
  long adopt(String file, FolderPermissions access) throws IOException;

  /** Why nothing could be moved between the two folders, or null if it could. */
  @Nullable String obstacle(String folder, String tableFolder) throws IOException;

  /** Atomic, and never replaces. */
  void move(String from, String to) throws IOException;

  /** Makes the folder's entries survive a power cut. */
  void sync(String folder) throws IOException;

  void touch(String folder) throws IOException;

  /** Deletes whatever is there, if anything is. */
  void delete(String path) throws IOException;

  /** Returns whether the folder is gone. */
  boolean deleteIfEmpty(String folder) throws IOException;

  /** Deletes whatever is there, through Hadoop's trash if that is on. */
  void trash(String path) throws IOException;

  /** Where {@link #trash} has just put what was at this path, or null if it deleted it. */
  @Nullable String placeInTrash(String path) throws IOException;

  /** False for a link to a folder. */
  boolean isPlainFolder(String path) throws IOException;

  default boolean exists(String path) throws IOException {
    return status(path) != null;
  }

  default List<String> namesIfPresent(String folder) throws IOException {
    try {
      return names(folder);
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }
}
