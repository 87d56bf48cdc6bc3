package dev.partload.hive;

import dev.partload.commit.TableCommits;
import dev.partload.target.log.HistoryEntry;
import dev.partload.target.log.Recovery;
import dev.partload.target.log.TableLog;
import dev.partload.target.log.TableStatus;
import dev.partload.target.log.UndoResult;
import java.util.List;

/** The commits of a table in Hive's layout, as the receipts in its folder show them. */
public record HiveLog(TableCommits commits) implements TableLog {
  @Override
  public TableStatus status() {
    return commits.status();
  }

  @Override
  public Recovery finish() {
    return commits.finish();
  }

  @Override
  public Recovery abandon() {
    return commits.abandon();
  }

  @Override
  public List<HistoryEntry> history() {
    return commits.undoing().history();
  }

  @Override
  public UndoResult undo(String loadId) {
    return commits.undoing().undo(loadId);
  }

  @Override
  public UndoResult previewUndo(String loadId) {
    return commits.undoing().preview(loadId);
  }
}
