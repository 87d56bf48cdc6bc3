package dev.partload.io.local;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** The calls for which Hadoop's own local file system forks a process or looks several times. */
final class RawNioFileSystem extends RawLocalFileSystem {
  private static final long BLOCK_SIZE = 32L << 20;
  private static final Set<OpenOption> NEW = Set.of(WRITE, CREATE_NEW);
  private static final Set<OpenOption> OVERWRITE = Set.of(WRITE, CREATE, TRUNCATE_EXISTING);

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return LocalStatus.of(local(path), BLOCK_SIZE, makeQualified(path));
  }

  /** Hadoop's own makes three paths for each entry, which costs more than the system calls. */
  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus own = getFileStatus(path);
    if (!own.isDirectory()) {
      return new FileStatus[] {own};
    }
    File folder = pathToFile(path);
    String above = own.getPath().toUri().getPath().replaceFirst("/?$", "/");
    List<FileStatus> entries = new ArrayList<>();
    for (String name : FileUtil.list(folder)) {
      try {
        Path entry = new Path(new URI("file", null, above + name, null, null));
        entries.add(LocalStatus.of(new File(folder, name).toPath(), BLOCK_SIZE, entry));
      } catch (FileNotFoundException e) {
        // It has just gone, or is a link to nothing.
      } catch (URISyntaxException e) {
        throw new IllegalArgumentException(e);
      }
    }
    return entries.toArray(new FileStatus[0]);
  }

  /** The buffer serves small reads only: one that is as large passes it by. */
  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    LocalInput input = new LocalInput(new RandomAccessFile(pathToFile(path), "r"));
    return new FSDataInputStream(new BufferedFSInputStream(input, bufferSize));
  }

  @Override
  public FSDataOutputStream create(Path path, boolean overwrite) throws IOException {
    return create(path, null, overwrite, 0, (short) 1, BLOCK_SIZE, () -> {});
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return create(
        path,
        FsPermission.getFileDefault(),
        overwrite,
        bufferSize,
        replication,
        blockSize,
        progress);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      @Nullable FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    File folder = pathToFile(path).getParentFile();
    // The usual ways to make a folder that is missing throw an exception or two.
    if (!folder.isDirectory() && !folder.mkdir()) {
      Files.createDirectories(folder.toPath());
    }
    return createNonRecursive(
        path, permission, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path path,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return createNonRecursive(
        path,
        permission,
        flags.contains(CreateFlag.OVERWRITE),
        bufferSize,
        replication,
        blockSize,
        progress);
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path path,
      @Nullable FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    try {
      java.nio.file.Path file = local(path);
      FileChannel channel = FileChannel.open(file, overwrite ? OVERWRITE : NEW, mode(permission));
      return new FSDataOutputStream(new LocalOutput(file, channel), statistics);
    } catch (java.nio.file.FileAlreadyExistsException e) {
      throw (IOException) new FileAlreadyExistsException(path + " already exists").initCause(e);
    } catch (NoSuchFileException e) {
      throw LocalStatus.notFound("The folder of " + path, e);
    }
  }

  @Override
  protected boolean mkOneDirWithMode(Path path, File folder, @Nullable FsPermission permission)
      throws IOException {
    try {
      Files.createDirectory(folder.toPath(), mode(permission));
      return true;
    } catch (java.nio.file.FileAlreadyExistsException e) {
      return false;
    }
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    Files.setAttribute(local(path), "unix:mode", (int) permission.toShort());
  }

  @Override
  public void setOwner(Path path, @Nullable String user, @Nullable String group)
      throws IOException {
    java.nio.file.Path file = local(path);
    UserPrincipalLookupService names = file.getFileSystem().getUserPrincipalLookupService();
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (user != null) {
      view.setOwner(names.lookupPrincipalByName(user));
    }
    if (group != null) {
      view.setGroup(names.lookupPrincipalByGroupName(group));
    }
  }

  private java.nio.file.Path local(Path path) {
    return pathToFile(path).toPath();
  }

  /** The operating system applies the umask or the folder's default ACL, as for any program. */
  private static FileAttribute<?>[] mode(@Nullable FsPermission permission) {
    if (permission == null) {
      return new FileAttribute<?>[0];
    }
    FsPermission wanted = permission.getUnmasked() == null ? permission : permission.getUnmasked();
    return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(LocalStatus.posix(wanted))};
  }
}
