package dev.partload.iceberg.history;

import dev.partload.commit.folder.Tokens;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of the ledger's commits the current snapshot descends from. Each commit has recorded
 * that for itself, so the search ends at the first one that it meets.
 */
final class Lineage {
  private final TableVersion table;
  private final LedgerReader commits;
  private final Map<Long, Snapshot> expired = new HashMap<>();

  /** The earlier metadata files that may have the next ancestor, oldest first. */
  private List<TableMetadata.MetadataLogEntry> log;

  Lineage(TableVersion table) {
    this.table = table;
    commits = table.commits();
    log = new ArrayList<>(table.metadata().previousFiles());
  }

  Standing standing() throws IOException {
    int last = commits.last();
    if (last == 0) {
      return Standing.BLANK;
    }
    BitSet picked = new BitSet();
    boolean intact = true;
    long oldestSeen = Long.MAX_VALUE;
    Standing standing = null;
    Long id = table.snapshotId() < 0 ? null : table.snapshotId();
    while (id != null) {
      Snapshot snapshot = table.metadata().snapshot(id);
      LedgerCommit own =
          snapshot == null || summary(snapshot).containsKey(LedgerEntry.TOKEN)
              ? commits.only(LedgerKey.SNAPSHOT, id)
              : null;
      if (own != null) {
        standing = at(own, intact ? own.standing().intactSince() : last + 1);
        break;
      }
      snapshot = snapshot != null ? snapshot : findExpired(id, oldestSeen);
      if (snapshot == null) {
        standing = withoutAncestry(oldestSeen, /* wasReplaced= */ false);
        break;
      }
      String source = summary(snapshot).get(SnapshotSummary.SOURCE_SNAPSHOT_ID_PROP);
      LedgerCommit cherry = source == null ? null : commits.only(LedgerKey.SNAPSHOT, source);
      if (cherry != null) {
        picked.set(cherry.number());
      }
      intact &=
          DataOperations.APPEND.equals(snapshot.operation())
              || DataOperations.REPLACE.equals(snapshot.operation());
      oldestSeen = snapshot.sequenceNumber();
      id = snapshot.parentId();
    }
    // A first snapshot that is later than a commit replaced the table, perhaps by its own rows.
    standing = standing != null ? standing : withoutAncestry(oldestSeen, /* wasReplaced= */ true);
    standing.rolledBack().andNot(picked);
    standing.doubtful().andNot(picked);
    return picked.isEmpty() ? standing : standing.copy(last + 1);
  }

  /** Takes the newest commit among the ancestors, if there is one. */
  private Standing at(@Nullable LedgerCommit newest, int intactSince) {
    Standing standing = (newest == null ? Standing.BLANK : newest.standing()).copy(intactSince);
    standing.rolledBack().set(newest == null ? 1 : newest.number() + 1, commits.last() + 1);
    return standing;
  }

  /**
   * The ancestors are known only back to this sequence number. An earlier commit stands if a file
   * of it or of a later one is in the table, or if it was already too old to be rolled back.
   */
  private Standing withoutAncestry(long oldestSeen, boolean wasReplaced) throws IOException {
    int candidate = commits.last();
    while (candidate > 0 && commits.commit(candidate).sequenceNumber() > oldestSeen) {
      candidate--;
    }
    if (candidate == 0 || (wasReplaced && table.files().isEmpty())) {
      return at(null, commits.last() + 1);
    }
    Set<String> present = new HashSet<>();
    table.files().forEach(file -> present.add(Tokens.atStartOf(file.name())));
    LedgerCommit newest = commits.commit(candidate);
    Standing standing = at(newest, commits.last() + 1);
    for (int number = candidate; number > 0; number--) {
      LedgerCommit commit = commits.commit(number);
      if (present.contains(commit.receipt().token())) {
        standing.rolledBack().clear(number);
        standing.undone().clear(number);
        standing.doubtful().clear(number);
        break;
      }
      if (!wasReplaced && commit.sequenceNumber() <= newest.horizon()) {
        break;
      }
      if (standing.counts(number)) {
        standing.doubtful().set(number);
        if (commit.undoes() > 0) {
          standing.undone().clear(commit.undoes());
          standing
              .doubtful()
              .set(
                  commit.undoes(),
                  !present.contains(commits.commit(commit.undoes()).receipt().token()));
        }
      }
    }
    return standing;
  }

  /**
   * The table's earlier metadata files still have the snapshots that expiry took out of it. A
   * stream leaves thousands, so this leaps from log to log, and then bisects, to the first with the
   * child.
   */
  private @Nullable Snapshot findExpired(long id, long childsSequenceNumber) {
    for (int from = 0; !expired.containsKey(id) && from < log.size(); ) {
      int probe = from == 0 ? 0 : (from + log.size()) / 2;
      try {
        TableMetadata earlier = TableMetadataParser.read(table.io(), log.get(probe).file());
        earlier.snapshots().forEach(snapshot -> expired.put(snapshot.snapshotId(), snapshot));
        if (earlier.lastSequenceNumber() < childsSequenceNumber) {
          from = probe + 1;
        } else {
          log = new ArrayList<>(probe == 0 ? earlier.previousFiles() : log.subList(0, probe));
        }
      } catch (NotFoundException removedSince) {
        log.remove(probe);
      }
    }
    return expired.get(id);
  }

  /** The first format version has snapshots without one. */
  static Map<String, String> summary(Snapshot snapshot) {
    return Objects.requireNonNullElse(snapshot.summary(), Map.of());
  }
}
