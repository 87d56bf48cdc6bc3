package dev.partload.cli;

import dev.partload.io.PartloadException;
import dev.partload.io.UnfinishedCommitException;
import dev.partload.load.Load;
import dev.partload.load.LoadContext;
import dev.partload.load.LoadRequest;
import dev.partload.load.LoadResult;
import dev.partload.load.LoadResult.Status;
import dev.partload.sql.Clauses;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code partload load}. */
final class LoadCommand implements Command {
  private @Nullable Load load;

  @Override
  public String usage() {
    return """
        load --table [DB.]NAME [options] INPUT...

        Loads delimited text into a table: all of it or none of it, and only once. An input is a file,
        folder or glob, plain or compressed, or - for standard input. Defaults are in brackets.
        """;
  }

  @Override
  public List<Flag.Group> flags() {
    return LoadFlags.GROUPS;
  }

  @Override
  public List<Flag> mostUsed() {
    return List.of(
        Flag.TABLE,
        LoadFlags.CREATE,
        LoadFlags.PARTITION,
        LoadFlags.COLUMNS,
        LoadFlags.FORMAT,
        LoadFlags.OVERWRITE,
        LoadFlags.MAX_REJECTS,
        LoadFlags.DRY_RUN,
        Flag.WAREHOUSE,
        Flag.METASTORE);
  }

  @Override
  public List<String> examples() {
    return List.of(
        "load --table trips --create --partition city trips.csv",
        "load --table trips --create --partition 'y=year(pickup),m=month(pickup)' trips/*.csv.gz",
        "load --table sales.orders --partition \"dt='2024-03-05',region\" --overwrite /landing/2024-03-05",
        "load --table trips --dry-run --max-rejects 1% new.csv");
  }

  @Override
  public void run(Invocation call) throws IOException, InterruptedException {
    LoadReport report = new LoadReport(call);
    report.reserve();

    LoadRequest request = new LoadOptions(call).request();
    LoadResult result;
    try (ProgressDisplay progress = new ProgressDisplay(call.terminal())) {
      load =
          new Load(
              new LoadContext(call.conf(), call.catalog(), progress, Clauses::expression), request);
      result = load.run(call.terminal().in());
    }
    if (result.rejects() != null) {
      call.terminal().note("Bad rows were set aside:\n" + result.rejects().describe());
    }
    if (!report.takesStandardOutput()) {
      new LoadSummary(call.terminal(), request.table(), call.catalog().description())
          .print(result, call.seconds());
    }
    report.write(result, null);
  }

  @Override
  public void failed(Invocation call, PartloadException failure) {
    Status status =
        failure instanceof UnfinishedCommitException ? Status.UNFINISHED : Status.FAILED;
    new LoadReport(call)
        .write(
            load == null
                ? LoadResult.nothing(status, call.arguments().value(DeliveryOptions.LOAD_ID))
                : load.soFar(status),
            failure);
  }
}
