package dev.partload.iceberg;

import dev.partload.io.local.NioLocalFileSystem;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The local disk, with one process's {@link Calls} in front of it. Under {@link #REMOTE} it stands
 * for a store that has no locks.
 */
public final class FaultyStore extends RawLocalFileSystem {
  static final String REMOTE = "objects";

  private static final String PROCESS = "faulty.store.process";
  private static final Map<String, Calls> PROCESSES = new ConcurrentHashMap<>();

  private FileSystem disk;
  private URI uri = URI.create("file:///");
  private Calls calls;

  /** A process of this name takes the place of the last. */
  static Configuration of(String process, Calls calls) {
    Configuration conf = new Configuration(false);
    for (String scheme : List.of("file", REMOTE)) {
      conf.set("fs." + scheme + ".impl", FaultyStore.class.getName());
      conf.setBoolean("fs." + scheme + ".impl.disable.cache", true);
    }
    conf.set(PROCESS, process);
    PROCESSES.put(process, calls);
    return conf;
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    uri = URI.create(name.getScheme() + ":///");
    super.initialize(uri, conf);
    calls = PROCESSES.get(conf.get(PROCESS));
    disk = new NioLocalFileSystem();
    disk.initialize(URI.create("file:///"), conf);
  }

  @Override
  public URI getUri() {
    return uri == null ? URI.create("file:///") : uri;
  }

  @Override
  public FSDataInputStream open(Path path, int buffer) throws IOException {
    return calls.make("open " + path.getName(), false, () -> disk.open(local(path), buffer));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      boolean overwrite,
      int buffer,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return calls.make("create " + path.getName(), true, () -> disk.create(local(path), overwrite));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int buffer,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return create(path, overwrite, buffer, replication, blockSize, progress);
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return calls.make("mkdirs " + path.getName(), true, () -> disk.mkdirs(local(path)));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return calls.make("delete " + path.getName(), true, () -> disk.delete(local(path), recursive));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return calls.make(
        "status " + path.getName(), false, () -> own(disk.getFileStatus(local(path))));
  }

  @Override
  public boolean exists(Path path) throws IOException {
    return calls.make("exists " + path.getName(), false, () -> disk.exists(local(path)));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return calls.make(
        "list " + path.getName(),
        false,
        () ->
            Arrays.stream(disk.listStatus(local(path))).map(this::own).toArray(FileStatus[]::new));
  }

  private FileStatus own(FileStatus status) {
    return new FileStatus(
        status.getLen(),
        status.isDirectory(),
        1,
        1 << 20,
        status.getModificationTime(),
        new Path(uri.getScheme(), null, status.getPath().toUri().getPath()));
  }

  private static Path local(Path path) {
    return new Path("file", null, path.toUri().getPath());
  }
}
