package dev.partload.target.log;

import java.util.List;

/** The commits of a table, of whatever kind. Every failure is a {@code PartloadException}. */
public interface TableLog {
  TableStatus status();

  /** Finishes a write that died after its commit point, and removes what dead writes left. */
  Recovery finish();

  /** As {@link #finish}, but gives up what that write has not yet published. */
  Recovery abandon();

  /** Newest first. It changes nothing. */
  List<HistoryEntry> history();

  /** Takes back the commit with this token, or else the last with this id. */
  UndoResult undo(String loadId);

  /** Refuses what the undo would refuse, and changes nothing. */
  UndoResult previewUndo(String loadId);
}
