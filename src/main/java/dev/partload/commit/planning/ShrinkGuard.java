package dev.partload.commit.planning;

import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitFileSystem;
import dev.partload.format.FileFormat;
import dev.partload.io.Failures;
import dev.partload.io.FileRange;
import dev.partload.io.InputFile;
import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.io.PartloadException;
import dev.partload.registry.StorageFormats;
import dev.partload.table.FileLayout;
import dev.partload.table.Partition;
import dev.partload.table.Statistics;
import dev.partload.table.Table;
import dev.partload.table.value.BatchReader;
import dev.partload.target.log.ShrinkRule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Counts the rows that an overwrite takes out, for the {@link ShrinkRule}. */
record ShrinkGuard(CommitContext backend, Table table) {

  /** From this size on, the new files' bytes are mostly rows, and not headers and footers. */
  private static final long TELLING_SIZE = 64 << 10;

  void check(List<PlannedAction> steps) throws IOException {
    List<String> losses = new ArrayList<>();
    backend.map(steps, this::loss).forEach(loss -> loss.ifPresent(losses::add));
    ShrinkRule.refuse(table.name(), losses);
  }

  private Optional<String> loss(PlannedAction planned) throws IOException {
    Statistics old = planned.change().replaced();
    Statistics written = planned.change().written();
    Partition partition = planned.registered();
    if (old == null || partition == null) {
      return Optional.empty();
    }
    long tooMany = ShrinkRule.tooMany(written.numRows());
    // Hive records no rows, or 0, for files that it has not counted.
    boolean known = old.numRows() > 0;
    if (!known
        && written.totalSize() >= Math.max(TELLING_SIZE, old.totalSize() / 2)
        && hasNoFolders(planned)
        && partition.storage().equals(planned.step().storage())) {
      return Optional.empty();
    }
    long rows =
        known
            ? old.numRows()
            : count(table.layout(partition.storage()), planned.step().folder(), tooMany);
    return rows < tooMany
        ? Optional.empty()
        : Optional.of(
            ShrinkRule.loss(
                planned.step().name(),
                (known ? "" : "at least ") + Messages.count(rows, "row"),
                written.numRows()));
  }

  private static boolean hasNoFolders(PlannedAction planned) {
    return planned.listing().stream().noneMatch(CommitFileSystem.Entry::folder);
  }

  /** Reads no further than it must. */
  private long count(FileLayout layout, String folder, long enough) throws IOException {
    FileFormat format = StorageFormats.of(layout.storage().format());
    long rows = 0;
    for (CommitFileSystem.Entry entry : backend.store().list(folder)) {
      String path = folder + "/" + entry.name();
      if (rows >= enough || Locations.isHidden(entry.name())) {
        continue;
      }
      if (backend.store().isPlainFolder(path)) {
        rows += count(layout, path, enough - rows);
      } else if (!entry.folder() && entry.length() > 0) {
        Path file = new Path(backend.store().locationOf(path));
        FileRange range =
            FileRange.whole(InputFile.of(file.getFileSystem(backend.conf()).getFileStatus(file)));
        try (BatchReader reader =
            format.open(
                format.resolve(layout, backend.conf()), new BitSet(), range, backend.conf())) {
          for (VectorizedRowBatch batch = reader.next();
              batch != null && rows < enough;
              batch = reader.next()) {
            rows += batch.size;
          }
        } catch (IOException | PartloadException damaged) {
          // An overwrite is the way to mend such a partition.
          backend
              .notes()
              .accept(
                  "Could not count the rows of "
                      + Messages.printable(path)
                      + ": "
                      + Failures.describe(damaged));
        }
      }
    }
    return rows;
  }
}
