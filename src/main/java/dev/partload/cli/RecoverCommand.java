package dev.partload.cli;

import dev.partload.catalog.Refusals;
import dev.partload.io.UsageException;
import dev.partload.table.Bucketing;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import dev.partload.target.log.TableLog;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code partload recover}. */
final class RecoverCommand implements Command {
  private static final Flag ABANDON =
      new Flag(
          "abandon",
          "",
          "give up a commit that can never finish: keep what has moved, restore the rest");

  @Override
  public String usage() {
    return """
        recover --table [DB.]NAME [--abandon]

        Finishes a commit that was interrupted, and removes the staging of loads that died. Every load
        does the same first.
        """;
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(new Flag.Group("Options", Flag.TABLE, ABANDON));
  }

  @Override
  public List<String> examples() {
    return List.of("recover --table trips", "recover --table trips --abandon");
  }

  @Override
  public void run(Invocation call) throws IOException {
    call.arguments().refuseOperands();
    TableName name = TableName.parse(call.arguments().required(Flag.TABLE));
    Optional<Table> found = call.catalog().table(name);
    Table table =
        found.isPresent() ? found.get() : uncreated(name, call.catalog().defaultLocation(name));
    TableLog log = call.log(table);
    List<String> done = (call.arguments().has(ABANDON) ? log.abandon() : log.finish()).describe();
    if (done.isEmpty() && found.isEmpty()) {
      throw new UsageException(Refusals.noTable(call.catalog(), name));
    }
    if (done.isEmpty()) {
      call.terminal()
          .result(
              name
                  + " in "
                  + call.catalog().description()
                  + " has no unfinished load and no abandoned staging.");
    }
    done.forEach(call.terminal()::result);
  }

  /** A load that was killed before it created its table has left staging where that would be. */
  private static Table uncreated(TableName name, String location) {
    return new Table(
        name,
        List.of(),
        List.of(),
        Storage.of(StorageFormat.PARQUET),
        Bucketing.NONE,
        location,
        false,
        Map.of(),
        "");
  }
}
