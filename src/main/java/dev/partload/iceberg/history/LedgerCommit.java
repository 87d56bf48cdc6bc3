package dev.partload.iceberg.history;

import dev.partload.io.Json;
import dev.partload.target.log.Lesson;
import dev.partload.target.log.Receipt;
import java.io.IOException;

/**
 * One of partload's commits to a table. Each made one snapshot.
 *
 * @param parentId that of the snapshot before it, or -1
 * @param horizon the sequence number of the table's oldest snapshot then. No rollback goes further
 * @param undoes the number of the commit that it took back, or 0
 * @param standing as it was just afterwards
 */
public record LedgerCommit(
    int number,
    Receipt receipt,
    long snapshotId,
    long parentId,
    long sequenceNumber,
    long horizon,
    Lesson lesson,
    int undoes,
    Standing standing) {

  static LedgerCommit of(int number, Json json) throws IOException {
    return new LedgerCommit(
        number,
        Receipt.of(json, json.number("inputs"), /* partial= */ false),
        json.number("snapshot"),
        json.number("parent"),
        json.number("sequence"),
        json.number("horizon"),
        Lesson.in(json),
        (int) json.number("undoes"),
        Standing.of(json.object("standing")));
  }

  Json json() {
    return lesson
        .addTo(receipt.json())
        .put("inputs", receipt.inputs())
        .put("snapshot", snapshotId)
        .put("parent", parentId)
        .put("sequence", sequenceNumber)
        .put("horizon", horizon)
        .put("undoes", undoes)
        .put("standing", standing.json());
  }
}
