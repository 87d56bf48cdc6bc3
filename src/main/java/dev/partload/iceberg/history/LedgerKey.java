package dev.partload.iceberg.history;

/** What a ledger's lines are filed under. The names are stored, and keep each kind together. */
enum LedgerKey {
  /** By its number, a {@link LedgerCommit}. */
  COMMIT,
  /** By a commit's number, its {@link CommitFiles}. */
  FILES,
  /** By a commit's number, the {@link #NAME} of each of its inputs. */
  INPUTS,
  /** By a commit's number, its {@code OriginsFile}. */
  ORIGINS,
  /** An input, by its name or the one that it has a link to. */
  NAME,
  /** By the start of an input's text, its {@link #NAME}. */
  START,
  /** The lines of this kind and the following say only which commit filed them. */
  TOKEN,
  LOAD_ID,
  SNAPSHOT,
  /** By the name of a data file. */
  REMOVED,
  /** By the name of a partition. */
  OVERWRITTEN,
  /** By the token of a write that was taken for dead, and may never commit. */
  FENCED;

  String of(Object key) {
    return name() + ":" + key;
  }
}
