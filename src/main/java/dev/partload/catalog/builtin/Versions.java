package dev.partload.catalog.builtin;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;

/**
 * The chain of versions, each a folder that holds a root file.
 *
 * <p>A version is published by a move that never replaces, so of two writers one loses. That move
 * starts inside the version before, and versions are deleted oldest first. So a writer that was
 * paused cannot publish a number that has been used and deleted meanwhile.
 */
final class Versions {
  private static final String ROOT_FILE = "root.json";

  /** A listing can miss every version while one is added and another deleted. */
  private static final int LOOKS = 20;

  private final CatalogFolder folder;

  Versions(CatalogFolder folder) {
    this.folder = folder;
  }

  Root latest() throws IOException {
    for (int look = 0; look < LOOKS; look++) {
      if (!folder.exists(folder.versions())) {
        return Root.EMPTY;
      }
      Optional<Root> root = readLatest();
      if (root.isPresent()) {
        return root.get();
      }
    }
    throw new IOException(
        folder.versions() + " holds no whole version. Restore the catalog from a backup.");
  }

  /** Moves in a prepared folder, so that version 0 too can be made only once. */
  void createFirst() throws IOException {
    if (folder.exists(folder.versions())) {
      return;
    }
    folder.create();
    Path draft = folder.newDraft(1);
    folder.makeFolder(draft);
    writeVersion(new Path(draft, "0"), Root.EMPTY);
    folder.sync(draft);
    try {
      folder.move(draft, folder.versions());
    } catch (IOException e) {
      if (!folder.exists(folder.versions())) {
        throw e;
      }
    }
    folder.sync(folder.versions().getParent());
  }

  /** Fails unless the version before this one is the latest. */
  void publish(Root next) throws IOException {
    Path draft = folder.newDraft(next.version());
    writeVersion(draft, next);
    folder.sync(folder.pages());
    Path insidePrevious = new Path(path(next.version() - 1), draft.getName());
    folder.move(draft, insidePrevious);
    folder.move(insidePrevious, path(next.version()));
    folder.sync(folder.versions());
  }

  void sweep(Root published) throws IOException {
    for (long version : numbers().headSet(published.version())) {
      folder.delete(path(version));
    }
  }

  private Optional<Root> readLatest() throws IOException {
    SortedSet<Long> numbers = numbers();
    if (numbers.isEmpty()) {
      return Optional.empty();
    }
    Path file = new Path(path(numbers.last()), ROOT_FILE);
    byte[] bytes;
    try {
      bytes = folder.read(file);
    } catch (FileNotFoundException superseded) {
      return Optional.empty();
    }
    try {
      return Optional.of(Root.parse(numbers.last(), bytes));
    } catch (IOException e) {
      throw new IOException(file + " is damaged. Restore the catalog from a backup.", e);
    }
  }

  private void writeVersion(Path version, Root root) throws IOException {
    folder.makeFolder(version);
    folder.write(new Path(version, ROOT_FILE), root.toBytes());
    folder.sync(version);
  }

  private SortedSet<Long> numbers() throws IOException {
    SortedSet<Long> numbers = new TreeSet<>();
    for (String name : folder.numberedNames(folder.versions())) {
      numbers.add(CatalogFolder.versionOf(name));
    }
    return numbers;
  }

  private Path path(long version) {
    return new Path(folder.versions(), Long.toString(version));
  }
}
