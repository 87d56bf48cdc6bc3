package dev.partload.commit;

import dev.partload.commit.folder.HeldLock;
import dev.partload.commit.folder.Retries;
import dev.partload.commit.folder.StagingArea;
import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.folder.TableLock;
import dev.partload.commit.publish.KeptData;
import dev.partload.commit.publish.RollForward;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitErrors;
import dev.partload.commit.store.CommitFileSystem;
import dev.partload.commit.store.Disposal;
import dev.partload.io.Failures;
import dev.partload.table.Table;
import dev.partload.target.log.Receipt;
import dev.partload.target.log.Recovery;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Settles the load that a dead process left in the baton, and sweeps up after it. */
final class TableRecovery {
  /** Finishes the load, or abandons it. */
  interface Settlement {
    @Nullable Receipt settle(RollForward finisher, HeldLock baton) throws IOException;
  }

  private final CommitContext backend;
  private final RollForward finisher;
  private final TableFolder folder;
  private final StagingArea area;
  private final TableLock lock;
  private boolean sawUnfinished;
  private @Nullable Receipt settled;

  TableRecovery(RollForward finisher, TableFolder folder, StagingArea area) {
    this.backend = finisher.backend();
    this.finisher = finisher;
    this.folder = folder;
    this.area = area;
    this.lock = new TableLock(backend);
  }

  Recovery recover(Settlement settlement, Table table) {

    try {
      Retries.run(backend, () -> attempt(settlement));
    } catch (IOException e) {
      throw sawUnfinished
          ? RollForward.unfinished(finisher.name(), Failures.describe(e), e)
          : CommitErrors.unchanged("look for unfinished loads of " + finisher.name(), e);
    }
    backend.tidy("remove old data from " + folder.kept(), () -> sweepKeptData(table));
    RollForward.emptyDiscard(backend, folder);
    List<String> removed = area.sweep();
    Receipt receipt = settled;
    if (receipt != null) {
      backend.tidy(
          "remove the staging of " + receipt.token(),
          () -> area.removeAfterCommit(receipt.token()));
    }
    return new Recovery(receipt, removed);
  }

  private void sweepKeptData(Table table) throws IOException {
    Duration retention = Disposal.retention(table, backend.conf());
    KeptData kept = new KeptData(backend, folder);
    if (!kept.olderThan(retention).isEmpty()
        || backend.store().namesIfPresent(folder.baton() + "/" + TableFolder.FREE).stream()
            .anyMatch(KeptData::isOnItsWayOut)) {
      try (HeldLock baton = lock.take(folder)) {
        finisher.finishPending(baton);
        kept.sweep(baton, retention, Disposal.TRASH.skipsTheTrash(table));
      }
    }
  }

  /** Returns whether it took the lock. The usual case, a free and empty baton, needs none. */
  private boolean attempt(Settlement settlement) throws IOException {
    CommitFileSystem store = backend.store();
    String free = folder.baton() + "/" + TableFolder.FREE;
    if (!store.exists(folder.state())
        || (store.exists(free) && !store.exists(free + "/" + HeldLock.TXN))) {
      return false;
    }
    try (HeldLock baton = lock.take(folder)) {
      sawUnfinished = store.exists(baton.txn());
      settled = settlement.settle(finisher, baton);
      return true;
    }
  }
}
