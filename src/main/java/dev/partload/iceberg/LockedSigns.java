package dev.partload.iceberg;

import dev.partload.commit.folder.StagingArea;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.Liveness;
import dev.partload.target.log.TableStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** On a local disk a sign is a folder, locked by the operating system while its process lives. */
final class LockedSigns implements WriteSigns {
  private final CommitContext backend;
  private final String folder;

  LockedSigns(CommitContext backend, Path folder) {
    this.backend = backend;
    this.folder = folder.toUri().getPath();
  }

  @Override
  public List<TableStatus.Worker> list() throws IOException {
    List<TableStatus.Worker> writes = new ArrayList<>();
    for (String token : backend.store().namesIfPresent(folder)) {
      String sign = folder + "/" + token;
      writes.add(
          new TableStatus.Worker(
              backend.store().locationOf(sign),
              !backend.liveness().looksAbandoned(sign, Duration.ZERO)));
    }
    return writes;
  }

  @Override
  public @Nullable Sign raise(String name) throws IOException {
    try {
      StagingArea.makeWithParents(backend.store(), folder + "/" + name, new ArrayList<>());
    } catch (FileNotFoundException removedByAFailedCreation) {
      return null;
    }
    return seize(name);
  }

  @Override
  public @Nullable Sign seize(String name) throws IOException {
    String sign = folder + "/" + name;
    Liveness.Claim claim = backend.liveness().claim(sign);
    if (claim == null) {
      return null;
    }
    return new Sign() {
      @Override
      public void remove() throws IOException {
        backend.store().delete(sign);
      }

      @Override
      public void close() {
        claim.close();
      }
    };
  }
}
