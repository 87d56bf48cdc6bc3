package dev.partload.cli;

import static dev.partload.io.Messages.count;

import dev.partload.input.RowCounts;
import dev.partload.io.Messages;
import dev.partload.load.LoadCounts;
import dev.partload.load.LoadResult;
import dev.partload.load.LoadResult.Status;
import dev.partload.load.StatisticsLine;
import dev.partload.load.listing.PassedOver;
import dev.partload.table.IcebergLayout;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import dev.partload.target.PartitionChange;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What a load did, or in a dry run would do, for a person to read. */
final class LoadSummary {
  private static final int MOST_LINES = 50;
  private static final int BAR_WIDTH = 40;

  private final Terminal terminal;
  private final TableName table;
  private final String catalog;

  LoadSummary(Terminal terminal, TableName table, String catalog) {
    this.terminal = terminal;
    this.table = table;
    this.catalog = catalog;
  }

  void print(LoadResult result, double seconds) {
    boolean dry = result.status() == Status.DRY_RUN;
    terminal.result("Catalog: " + catalog);
    LoadResult.Input input = result.input();
    if (input != null) {
      terminal.result(
          "Input: "
              + count(input.files(), "file")
              + ", "
              + Units.bytes(input.bytes())
              + (input.files() == 0 ? "" : "; " + input.dialect()));
      printSchema(input, result.status());
      if (input.advice() != null) {
        terminal.note(input.advice());
      }
    }
    List<PartitionChange> written =
        result.partitions().stream().filter(partition -> !partition.removed()).toList();
    printAtMost(
        dry
            ? chart(written)
            : written.stream().map(partition -> StatisticsLine.of(table, partition)).toList());
    if (result.merged() != null) {
      terminal.result(
          UpsertOptions.summary(result.merged())
              + (input == null ? "" : UpsertOptions.hiddenPartitions(input.table())));
    } else {
      printAtMost(
          replaced(
              result.partitions(),
              dry ? "Would replace " : "Replaced ",
              dry ? "Would drop " : "Dropped "));
    }
    printLeftOut(result);
    terminal.result(outcome(result, written.size(), seconds));
  }

  private void printSchema(LoadResult.Input input, Status status) {
    Table target = input.table();
    boolean dry = status == Status.DRY_RUN;
    if (target.isNew() || dry) {
      String verb = !target.isNew() ? "Table " : dry ? "Would create " : "Created ";
      terminal.result(
          verb
              + table
              + " ("
              + columns(target.columns())
              + ")"
              + (target.isPartitioned()
                  ? " partitioned by (" + columns(target.partitionColumns()) + ")"
                  : "")
              + (target.bucketing().isBucketed() ? " with " + target.bucketing() : "")
              + Messages.printable(IcebergLayout.of(target).clauses())
              + " stored as "
              + target.storage().name());
    }
    if (!input.addedColumns().isEmpty()) {
      terminal.result(
          (dry ? "Would add" : "Added") + " columns (" + columns(input.addedColumns()) + ")");
    }
  }

  private void printLeftOut(LoadResult result) {
    LoadCounts tally = result.tally();
    RowCounts input = tally.input();
    StringJoiner parts = new StringJoiner(", ");
    add(
        parts,
        result.status() == Status.SKIPPED ? 0 : result.files().skipped(),
        "file",
        "skipped as already loaded");
    add(parts, result.files().gone(), "skipped file", "with no rows left in the table");
    add(parts, result.files().grown(), "grown file", "read on from the last load");
    add(parts, result.files().mended(), "unfinished last line", "read again");
    add(parts, result.files().restated(), "file", "restated");
    add(parts, result.files().rowsRemoved(), "earlier row", "removed");
    PassedOver.describe(result.passedOver()).forEach(parts::add);
    add(parts, tally.rejected(), "row", "rejected");
    add(parts, tally.filtered(), "row", "filtered out");
    add(parts, input.blankRows(), "blank row", "skipped");
    add(parts, input.shortRows(), "short row", "filled with NULL");
    add(parts, input.longRows(), "long row", "cut");
    add(parts, input.valuesNulled(), "mistyped value", "made NULL");
    add(parts, input.valuesCut(), "value", "cut or rounded");
    if (parts.length() > 0) {
      terminal.result("Also: " + parts + ".");
    }
  }

  private String outcome(LoadResult result, int partitions, double seconds) {
    LoadResult.Input input = result.input();
    boolean partitioned = input != null && !input.table().partitioning().isEmpty();
    String rows =
        count(result.tally().written(), "row")
            + " into "
            + (partitioned ? count(partitions, "partition") + " of " : "")
            + table;
    return switch (result.status()) {
      case SKIPPED ->
          "Skipped "
              + count(result.files().skipped(), "file")
              + ": already loaded into "
              + table
              + ". --force loads again, which doubles the rows.";
      case EMPTY -> "The input has no rows.";
      case DRY_RUN -> "Dry run: would load " + rows + ". Nothing was changed.";
      default ->
          "Loaded "
              + rows
              + " in "
              + Units.duration(seconds)
              + " ("
              + Units.bytes((long) ((input == null ? 0 : input.bytes()) / seconds))
              + "/s).";
    };
  }

  private List<String> chart(List<PartitionChange> partitions) {
    long most = 1;
    for (PartitionChange partition : partitions) {
      most = Math.max(most, partition.written().numRows());
    }
    int digits = Messages.grouped(most).length();
    List<String> lines = new ArrayList<>();
    for (PartitionChange partition : partitions) {
      long rows = partition.written().numRows();
      int bar = (int) Math.ceil((double) BAR_WIDTH * rows / most);
      String number = Messages.grouped(rows);
      // The name comes last, where its width on the screen shifts nothing.
      lines.add(
          "  "
              + "#".repeat(bar)
              + " ".repeat(BAR_WIDTH - bar + 1 + digits - number.length())
              + number
              + "  "
              + name(partition));
    }
    return lines;
  }

  private List<String> replaced(
      List<PartitionChange> partitions, String replacing, String dropping) {
    List<String> lines = new ArrayList<>();
    for (PartitionChange partition : partitions) {
      if (partition.replaced() != null) {
        long rows = partition.replaced().numRows();
        lines.add(
            (partition.removed() ? dropping : replacing)
                + name(partition)
                + ": "
                + (rows < 0 ? "" : count(rows, "row") + " in ")
                + count(partition.replaced().numFiles(), "file")
                + ", "
                + Units.bytes(partition.replaced().totalSize()));
      }
    }
    return lines;
  }

  private void printAtMost(List<String> lines) {
    lines.subList(0, Math.min(lines.size(), MOST_LINES)).forEach(terminal::result);
    if (lines.size() > MOST_LINES) {
      terminal.result(
          "... and "
              + Messages.grouped(lines.size() - MOST_LINES)
              + " more; --report lists them all.");
    }
  }

  private String name(PartitionChange partition) {
    return partition.name().isEmpty() ? table.toString() : partition.name();
  }

  private static void add(StringJoiner parts, long count, String noun, String fate) {
    if (count > 0) {
      parts.add(count(count, noun) + " " + fate);
    }
  }

  private static String columns(List<Column> columns) {
    return String.join(", ", columns.stream().map(Column::toString).toList());
  }
}
