package dev.partload.cli;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.Statistics;
import dev.partload.table.Table;
import dev.partload.target.PartitionChange;
import dev.partload.target.log.TableLog;
import dev.partload.target.log.UndoResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code partload undo}. */
final class UndoCommand implements Command {
  private static final Flag DRY_RUN =
      new Flag("dry-run", "", "show what would change, and change nothing");

  @Override
  public String usage() {
    return """
        undo --table [DB.]NAME [--dry-run] LOAD_ID

        Takes back a change that 'partload history' lists. The files that it wrote go, those that it
        replaced come back, and its inputs can be loaded again.
        """;
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(new Flag.Group("Options", Flag.TABLE, DRY_RUN));
  }

  @Override
  public List<String> examples() {
    return List.of("undo --table trips --dry-run tuesday", "undo --table trips tuesday");
  }

  @Override
  public void run(Invocation call) throws IOException {
    List<String> ids = call.arguments().operands();
    if (ids.size() != 1) {
      throw new UsageException(
          "Name one change to undo, by its load id. 'partload history --table "
              + Messages.printable(call.arguments().required(Flag.TABLE))
              + "' lists them.");
    }
    Table table = call.table();
    Terminal terminal = call.terminal();
    TableLog log = call.log(table);
    boolean dryRun = call.arguments().has(DRY_RUN);
    UndoResult result = dryRun ? log.previewUndo(ids.get(0)) : log.undo(ids.get(0));
    String change = result.undone().operation() + " " + result.undone().loadId();
    if (result.wasUndoneBefore()) {
      terminal.result("The " + change + " has been undone before. Nothing was changed.");
      return;
    }
    result.partitions().forEach(partition -> terminal.result(line(table, partition)));
    terminal.result(
        dryRun
            ? "This was a dry run: the " + change + " can be undone, and nothing was changed."
            : "Undid the " + change + " of " + table.name() + ".");
  }

  private static String line(Table table, PartitionChange change) {
    List<String> effects = new ArrayList<>();
    if (change.replaced() != null) {
      effects.add("loses " + amount(change.replaced()));
    }
    if (change.written().numFiles() > 0) {
      effects.add("gets back " + amount(change.written()));
    }
    if (change.removed()) {
      effects.add("is dropped");
    }
    return (change.name().isEmpty() ? "Table " + table.name() : "Partition " + change.name())
        + " "
        + (effects.isEmpty() ? "is as it was before" : String.join(" and ", effects))
        + ".";
  }

  private static String amount(Statistics figures) {
    return (figures.numRows() < 0 ? "" : Messages.count(figures.numRows(), "row") + " in ")
        + Messages.count(figures.numFiles(), "file");
  }
}
