package dev.partload.io.local;

import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * A move that is atomic, never replaces and never creates a parent. Hadoop's plain rename is none
 * of these: on HDFS it nests a folder inside an existing one, and locally it overwrites or copies.
 */
public final class AtomicMove {
  private static final String LOCAL = "file";
  private static final String HDFS_CLIENT = "org.apache.hadoop.hdfs.DistributedFileSystem";
  private static final Set<String> SCHEMES = Set.of(LOCAL, "hdfs");

  private AtomicMove() {}

  /** Refuses a qualified path whose file system has no such move, without contacting it. */
  public static void checkSupported(Path target, Configuration conf) {
    String scheme = target.toUri().getScheme();
    if (!isSupported(target)) {
      throw new UsageException(
          "Cannot write to "
              + Messages.printable(target.toString())
              + ": partload has no atomic move on "
              + scheme
              + ", so a crash could lose or double rows. Keep the table on HDFS or a local disk,"
              + " or make it an Iceberg table in a metastore or a REST catalog (--format iceberg)."
              + " Inputs may be anywhere.");
    }
    String client = conf.getTrimmed("fs.hdfs.impl", HDFS_CLIENT);
    if (!LOCAL.equals(scheme) && !isHdfsClient(conf.getClassByNameOrNull(client))) {
      throw new UsageException(
          "Cannot write to "
              + Messages.printable(target.toString())
              + ": fs.hdfs.impl is "
              + client
              + ", through which partload has no atomic move. Name the path on the NameNode that holds it, and give -D fs.hdfs.impl="
              + HDFS_CLIENT
              + ".");
    }
  }

  public static boolean isSupported(Path target) {
    return SCHEMES.contains(target.toUri().getScheme());
  }

  /** Not so ViewFileSystemOverloadScheme, which puts a mount table behind the scheme hdfs. */
  private static boolean isHdfsClient(@Nullable Class<?> client) {
    return client != null && DistributedFileSystem.class.isAssignableFrom(client);
  }

  private static boolean isLocal(FileSystem fs) {
    return LOCAL.equals(fs.getUri().getScheme());
  }

  /**
   * Locally, the look at the target and the move are two steps. So hold a lock, or move a folder
   * that is not empty to where the only rival is another such folder.
   *
   * @throws FileNotFoundException if the source or the target's parent is missing
   * @throws FileAlreadyExistsException if the target exists
   */
  public static void move(FileSystem fs, Path from, Path to) throws IOException {
    if (isLocal(fs)) {
      move(Locations.local(from), Locations.local(to));
    } else {
      FileUtil.rename(fs, from, to, Options.Rename.NONE);
    }
  }

  /** As {@link #move(FileSystem, Path, Path)}, for local files. */
  public static void move(java.nio.file.Path from, java.nio.file.Path to) throws IOException {
    refuseExisting(to);
    try {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    } catch (NoSuchFileException e) {
      throw LocalStatus.notFound(from + " or the folder of " + to, e);
    } catch (FileSystemException e) {
      refuseExisting(to);
      throw e;
    }
  }

  /**
   * Moves a file to a name that rivals may want too, with no lock, so that it survives a power cut.
   *
   * @throws FileNotFoundException if the source is missing
   * @throws FileAlreadyExistsException if the target exists
   */
  public static void publish(FileSystem fs, Path from, Path to) throws IOException {
    if (!isLocal(fs)) {
      move(fs, from, to);
      return;
    }
    try {
      Files.createLink(Locations.local(to), Locations.local(from));
    } catch (java.nio.file.FileAlreadyExistsException e) {
      throw (IOException) new FileAlreadyExistsException(to + " already exists").initCause(e);
    } catch (NoSuchFileException e) {
      throw LocalStatus.notFound(from.toString(), e);
    }
    fs.delete(from, /* recursive= */ false);
    sync(fs, to.getParent());
  }

  /** Makes the moves into and out of a folder survive a power cut. On HDFS they already do. */
  public static void sync(FileSystem fs, Path folder) throws IOException {
    if (isLocal(fs)) {
      sync(Locations.local(folder));
    }
  }

  /** As {@link #sync(FileSystem, Path)}, for a local folder. */
  public static void sync(java.nio.file.Path folder) throws IOException {
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    } catch (NoSuchFileException e) {
      throw LocalStatus.notFound(folder.toString(), e);
    }
  }

  private static void refuseExisting(java.nio.file.Path target) throws IOException {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(target + " already exists");
    }
  }
}
