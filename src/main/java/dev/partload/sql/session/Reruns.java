package dev.partload.sql.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.InputFile;
import dev.partload.table.Table;
import dev.partload.target.Target;
import dev.partload.target.log.Receipt;
import dev.partload.target.log.Recovery;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;

/**
 * Keeps a statement from running again when the script has just finished its interrupted commit.
 */
public final class Reruns {
  private final Session session;

  /** By the fingerprint of each commit that was finished, its table as it was just afterwards. */
  private final Map<String, Target> finished = new HashMap<>();

  Reruns(Session session) {
    this.session = session;
  }

  /** The same text over other files is another statement, as in a script that runs every night. */
  public String fingerprint(Table target, int branch, List<InputFile> sources) {
    StringJoiner parts = new StringJoiner("\0");
    parts.add(target.identity()).add(session.currentDatabase()).add(Integer.toString(branch));
    parts.add(session.statementText().strip());
    for (InputFile file : sources) {
      parts.add(file.name() + " " + file.length() + " " + file.modified());
    }
    return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8)).toString();
  }

  /** An earlier statement of the script may be the one that meets the commit. */
  void remember(Recovery recovery, Table table) {
    Receipt receipt = recovery.settled();
    if (receipt != null && !receipt.partial() && receipt.statement() != null) {
      finished.put(receipt.statement(), session.environment().target(table).atCurrentVersion());
    }
  }

  /** True once for a commit, and only if none has followed it, as that of a TRUNCATE may. */
  public boolean isDone(Table target, String fingerprint) {
    session.recover(target);
    Target then = finished.remove(fingerprint);
    if (then == null || then.isOutdated()) {
      return false;
    }
    session
        .console()
        .note(
            "The interrupted commit to "
                + target.name()
                + " was this statement's own, so it is not run again.");
    return true;
  }
}
