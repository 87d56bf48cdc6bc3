package dev.partload.commit;

import dev.partload.catalog.Catalog;
import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.history.CommitLog;
import dev.partload.commit.planning.Change;
import dev.partload.commit.planning.CommitPlanner;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitErrors;
import dev.partload.commit.undo.UndoPlanner;
import dev.partload.io.BadInputException;
import dev.partload.table.Table;
import dev.partload.target.PartitionChange;
import dev.partload.target.log.HistoryEntry;
import dev.partload.target.log.Receipt;
import dev.partload.target.log.UndoResult;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** Lists a table's commits, and takes one back. Every failure is a {@code PartloadException}. */
public final class TableUndo {
  private final TableCommits commits;
  private final CommitContext backend;
  private final Catalog catalog;
  private final Table table;
  private final TableFolder folder;

  TableUndo(TableCommits commits, CommitContext backend, Catalog catalog, Table table) {
    this.commits = commits;
    this.backend = backend;
    this.catalog = catalog;
    this.table = table;
    this.folder = TableFolder.of(backend.store(), table);
  }

  /** Newest first. It takes no lock and changes nothing. */
  public List<HistoryEntry> history() {
    return CommitErrors.orFail(
        "read the receipts of " + table.name(),
        () -> new CommitLog(backend, folder).entries(table));
  }

  public UndoResult undo(String loadId) {
    commits.recover();
    return run(loadId, commits::commit);
  }

  /** Refuses what the undo would refuse, and changes nothing. */
  public UndoResult preview(String loadId) {
    return run(loadId, commits::preview);
  }

  private UndoResult run(String loadId, Function<Change, List<PartitionChange>> commit) {
    Receipt receipt =
        CommitErrors.orFail("read the receipts of " + table.name(), () -> find(loadId));
    try {
      return new UndoResult(
          receipt,
          false,
          commit.apply(Change.undo(receipt.token(), planner -> plan(planner, receipt))));
    } catch (BadInputException e) {
      // By an earlier run of this command, or by one beside it.
      if (CommitErrors.orFail(
          "read the receipts of " + table.name(),
          () -> new CommitLog(backend, folder).entry(table, receipt).undoneBy() != null)) {
        return new UndoResult(receipt, true, List.of());
      }
      throw e;
    }
  }

  private Receipt find(String loadId) throws IOException {
    CommitLog log = new CommitLog(backend, folder);
    return log.find(loadId).orElseThrow(() -> HistoryEntry.noSuchChange(table.name(), loadId));
  }

  private void plan(CommitPlanner planner, Receipt receipt) throws IOException {
    CommitLog log = new CommitLog(backend, folder);
    String obstacle = log.entry(planner.table(), receipt).obstacle();
    if (obstacle != null) {
      throw HistoryEntry.refusal(receipt, obstacle);
    }
    new UndoPlanner(backend, catalog, folder, receipt, log.journal(receipt)).plan(planner);
  }
}
