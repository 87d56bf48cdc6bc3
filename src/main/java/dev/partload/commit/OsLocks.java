package dev.partload.commit;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A lock on a file in the folder, which moves with it and ends at once when its process does. */
final class OsLocks implements Liveness {
  /** Closing any descriptor of a file ends this process's lock on it, so these are never opened. */
  private static final Set<Object> HELD = new HashSet<>();

  private static final String LOCK = "/lock";

  private final Store store;

  OsLocks(Store store) {
    this.store = store;
  }

  @Override
  public @Nullable Claim claim(String folder) throws IOException {
    Path file = LocalStore.file(folder + LOCK);
    synchronized (HELD) {
      try {
        createIfMissing(file, folder);
        Object key = key(file);
        return HELD.contains(key) ? null : lock(file, key);
      } catch (NoSuchFileException | FileNotFoundException takenAway) {
        return null;
      }
    }
  }

  @Override
  public Watch watch() {
    return folder -> true;
  }

  @Override
  public boolean looksAbandoned(String folder, Duration silence) throws IOException {
    Path file = LocalStore.file(folder + LOCK);
    synchronized (HELD) {
      try {
        if (HELD.contains(key(file))) {
          return false;
        }
        try (FileChannel channel = FileChannel.open(file, READ)) {
          return channel.tryLock(0, Long.MAX_VALUE, true) != null;
        }
      } catch (NoSuchFileException e) {
        return store.exists(folder);
      }
    }
  }

  private void createIfMissing(Path file, String folder) throws IOException {
    try {
      Files.createFile(file);
      store.adopt(file.toString(), store.access(folder));
    } catch (FileAlreadyExistsException e) {
      // The usual case for the baton.
    }
  }

  private static @Nullable Claim lock(Path file, Object key) throws IOException {
    FileChannel channel = FileChannel.open(file, WRITE);
    try {
      if (channel.tryLock() != null && key.equals(key(file))) {
        HELD.add(key);
        return new Held(channel, key);
      }
      return null;
    } finally {
      if (!HELD.contains(key)) {
        channel.close();
      }
    }
  }

  private static Object key(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  private record Held(FileChannel channel, Object key) implements Claim {
    @Override
    public void showAliveAt(String folder) {}

    @Override
    public void close() {
      synchronized (HELD) {
        try (channel) {
          HELD.remove(key);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
  }
}
