package dev.partload.cli;

import dev.partload.io.Messages;
import dev.partload.plan.MergeCounts;
import dev.partload.table.PartitionField;
import dev.partload.table.Table;
import java.util.List;
import java.util.stream.Collectors;

/** The options of {@code partload load} that merge rows by key, and what it says of the result. */
final class UpsertOptions {
  static final Flag UPSERT =
      new Flag(
          "upsert",
          "COL,...",
          "keep one row for each value of this key in each partition that the load writes to");
  static final Flag LATEST_BY =
      new Flag("latest-by", "COL", "the row with the greatest value stays (the last of the input)");
  static final Flag DELETE_WHEN =
      new Flag(
          "delete-when", "EXPR", "such a row of the input deletes its key, as in \"op = 'D'\"");
  static final Flag.Group GROUP = new Flag.Group("Rows by key", UPSERT, LATEST_BY, DELETE_WHEN);

  private UpsertOptions() {}

  /** Nothing shows a hidden partition in a row, so the user may not expect a key in two of them. */
  static String hiddenPartitions(Table table) {
    List<PartitionField> fields = table.partitioning();
    return fields.stream().allMatch(PartitionField::isIdentity)
        ? ""
        : " A row replaces only one with the same "
            + Messages.printable(
                fields.stream().map(PartitionField::toString).collect(Collectors.joining(" and ")))
            + ".";
  }

  static String summary(MergeCounts counts) {
    return "Keys are matched within a partition: "
        + Messages.grouped(counts.inserted())
        + " inserted, "
        + Messages.grouped(counts.updated())
        + " updated, "
        + Messages.grouped(counts.deleted())
        + " deleted."
        + (counts.ignored() == 0
            ? ""
            : " Ignored "
                + Messages.count(counts.ignored(), "row")
                + " of the input, as not the latest or with nothing to delete.")
        + (counts.duplicates() == 0
            ? ""
            : " Removed "
                + Messages.count(counts.duplicates(), "older row")
                + " whose key the partition held more than once.");
  }
}
