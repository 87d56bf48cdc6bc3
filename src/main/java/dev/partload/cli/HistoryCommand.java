package dev.partload.cli;

import dev.partload.io.Json;
import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.table.Table;
import dev.partload.target.log.HistoryEntry;
import java.io.IOException;
import java.util.List;

/** {@code partload history}. */
final class HistoryCommand implements Command {
  private static final int INPUTS_SHOWN = 3;

  @Override
  public String usage() {
    return """
        history --table [DB.]NAME [--json]

        Lists every change that partload made to the table, newest first, with its inputs and whether
        it can be undone. It changes nothing.
        """;
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(new Flag.Group("Options", Flag.TABLE, Flag.JSON));
  }

  @Override
  public List<String> examples() {
    return List.of("history --table trips", "history --table trips --json");
  }

  @Override
  public void run(Invocation call) throws IOException {
    call.arguments().refuseOperands();
    Table table = call.table();
    Terminal terminal = call.terminal();
    List<HistoryEntry> entries = call.log(table).history();
    if (call.arguments().has(Flag.JSON)) {
      terminal.result(
          new Json()
              .put("table", table.name().toString())
              .put("loads", entries.stream().map(HistoryCommand::json).toList()));
    } else if (entries.isEmpty()) {
      terminal.result("partload has made no change to " + table.name() + ".");
    } else {
      entries.forEach(entry -> print(terminal, entry));
    }
  }

  private static void print(Terminal terminal, HistoryEntry entry) {
    terminal.result(ReceiptViews.line(entry.receipt()));
    entry.inputs().stream()
        .limit(INPUTS_SHOWN)
        .forEach(input -> terminal.result("    " + Locations.shown(input.name())));
    if (entry.inputs().size() > INPUTS_SHOWN) {
      terminal.result(
          "    and "
              + Messages.grouped(entry.inputs().size() - INPUTS_SHOWN)
              + " more, which --json lists");
    }
    if (entry.undoes() != null) {
      terminal.result(
          "    "
              + (entry.receipt().partial() ? "Was to take back " : "Took back ")
              + entry.undoes().loadId()
              + ".");
    } else if (entry.undoneBy() != null) {
      terminal.result("    Was undone by " + entry.undoneBy().loadId() + ".");
    } else {
      terminal.result(
          "    "
              + (entry.obstacle() == null
                  ? "Can be undone."
                  : "Cannot be undone: " + entry.obstacle() + "."));
    }
  }

  private static Json json(HistoryEntry entry) {
    return ReceiptViews.json(entry.receipt())
        .put(
            "inputs",
            entry.inputs().stream()
                .map(
                    input ->
                        new Json()
                            .put("file", Locations.shown(input.name()))
                            .put("length", input.length()))
                .toList())
        .put("partitions", entry.partitions())
        .put("undoable", entry.obstacle() == null)
        .put("obstacle", entry.obstacle())
        .put("undoes", entry.undoes() == null ? null : entry.undoes().loadId())
        .put("undoneBy", entry.undoneBy() == null ? null : entry.undoneBy().loadId());
  }
}
