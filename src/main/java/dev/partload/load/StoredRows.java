package dev.partload.load;

import dev.partload.expr.eval.ExprContext;
import dev.partload.expr.tree.Expr;
import dev.partload.io.InputFile;
import dev.partload.io.Messages;
import dev.partload.job.input.RangeReport;
import dev.partload.job.input.TableSource;
import dev.partload.plan.HivePartitionScheme;
import dev.partload.plan.JobPlan;
import dev.partload.plan.LoadLimits;
import dev.partload.plan.Query;
import dev.partload.plan.Reduction;
import dev.partload.plan.RejectBudget;
import dev.partload.plan.Settings;
import dev.partload.plan.Sink;
import dev.partload.table.FileLayout;
import dev.partload.table.FileView;
import dev.partload.table.Storage;
import dev.partload.table.StoredPartition;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.target.RemovedFile;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that read a table's files and write their rows again, each into the partition that it
 * came from. An Iceberg table derives the partition from the row, so there the rows of an older
 * spec move into the current one.
 */
public final class StoredRows {
  /** With false, a rewrite keeps only what the table's columns show. */
  private static final String KEEP_VALUES = "partload.rewrite.keep.values";

  public static final String WAY_OUT =
      "Change the table's columns to show them, or give them up with -D " + KEEP_VALUES + "=false.";

  private static final int FEWEST_TO_SHARE = 4;

  private final Configuration conf;
  private final Table table;
  private final Sink sink;

  public StoredRows(Rewrite.Work work, Set<String> partitions) throws IOException {
    conf = work.env().conf();
    table = work.target().table();

    Sink own = work.write().correctedFor(partitions).orElse(work.write().sink());
    sink =
        table.isIceberg()
            ? own
            : own.withPartitioning(
                new HivePartitionScheme(
                    partitionsAsText(table), new Settings(conf).defaultPartition(), Map.of()));
  }

  /** It has no constraints: a stored row stays even if it breaks one that came later. */
  public Sink sink() {
    return sink;
  }

  /** With the columns that the write adds. */
  public Table table() {
    return table.withColumns(sink.layout().columns());
  }

  /** Selects the table's columns from files that may have these as well. */
  public static Query query(Table table, List<Column> further, Configuration conf) {
    List<Column> columns = new ArrayList<>(table.columns());
    columns.addAll(further);
    columns.addAll(partitionsAsText(table));
    return new Query(
        new TableSource(columns, new Settings(conf).defaultPartition()),
        null,
        Column.names(table.allColumns()).stream().map(Expr::column).toList(),
        List.of(),
        Query.Misfits.BAD_ROW,
        new ExprContext(ZoneOffset.UTC, Instant.now(), table.name().database()));
  }

  /** Otherwise m=01 and m=1, which are two partitions with one value, would become one. */
  private static List<Column> partitionsAsText(Table table) {
    return table.partitionColumns().stream()
        .map(column -> new Column(column.name(), ColumnType.STRING))
        .toList();
  }

  /** Writes every row, into the table's buckets and in their order. */
  public JobPlan copy(String operation, Query query) {
    return plan(operation, TableWritePlanner.sorted(query, sink), sink, null);
  }

  /**
   * As {@link #copy}, but with no shuffle where the partitions are many and small enough for a
   * mapper each.
   */
  public JobPlan copyPartitions(String operation, Query query, List<StoredPartition> partitions) {
    JobPlan plan = copy(operation, query);
    LongSummaryStatistics sizes =
        partitions.stream().mapToLong(StoredPartition::bytes).summaryStatistics();
    return table.isIceberg()
            || sink.bucketing().isBucketed()
            || sizes.getMax()
                > Math.min(fileSize(conf, sink.layout()), sizes.getSum() / FEWEST_TO_SHARE)
        ? plan
        : new JobPlan(plan.name(), query, sink, plan.limits(), JobPlan.Goal.COPY);
  }

  /**
   * The limits on partitions and files guard against a wrong column, which a rewrite cannot have.
   */
  public JobPlan plan(String operation, Query query, Sink into, @Nullable Reduction reduction) {
    LoadLimits limits =
        new LoadLimits(
            Long.MAX_VALUE,
            Long.MAX_VALUE,
            Long.MAX_VALUE,
            fileSize(conf, sink.layout()),
            RejectBudget.NONE);
    return new JobPlan(
        "partload: " + operation + " " + table.name(),
        query,
        into,
        limits,
        JobPlan.Goal.WRITE,
        reduction);
  }

  public static long fileSize(Configuration conf, FileLayout layout) {
    return LoadLimits.of(conf, RejectBudget.NONE, layout).fileSize();
  }

  /** Why a partition's rows cannot be written as the table's are, or null if they can. */
  public static @Nullable String obstacle(StoredPartition partition, Table table) {
    for (InputFile file : partition.files()) {
      FileView view = partition.views().get(file);
      if (view != null && view.obstacle() != null) {
        return view.obstacle();
      }
    }
    Storage storage = partition.layout().storage();
    if (storage.isCsv() || storage.isJson()) {
      return "its lines of CSV or JSON may hold more than the table's columns show";
    }
    if (partition.bucketing().isBucketed() && !partition.bucketing().equals(table.bucketing())) {
      return "it has " + partition.bucketing() + ", unlike the table";
    }
    return Column.types(partition.layout().columns()).equals(Column.types(table.columns()))
        ? null
        : "its schema is not the table's";
  }

  /** The files of which a job has not read all that they hold. */
  public static Set<InputFile> readInPart(JobOutcome run, Configuration conf) {
    Set<InputFile> files = new LinkedHashSet<>();
    for (RangeReport range : run.result().ranges()) {
      if (range.counts().valuesNulled() + range.counts().longRows() > 0) {
        files.add(range.range().source().file());
      }
    }
    return conf.getBoolean(KEEP_VALUES, true) ? files : Set.of();
  }

  public static String describeHidden(Set<InputFile> files) {
    return Messages.list(files.stream().map(InputFile::shownName).toList())
        + (files.size() == 1 ? " holds" : " hold")
        + " values that the table does not show, and that a rewrite would lose: they do not fit their column's type, or have no column.";
  }

  /** All the files of these partitions, with the rows that the job found in them. */
  public static Map<String, List<RemovedFile>> removal(
      List<StoredPartition> partitions, JobOutcome run) {
    Map<InputFile, Long> rows = new HashMap<>();
    for (RangeReport range : run.result().ranges()) {
      rows.merge(range.range().source().file(), range.counts().rows(), Long::sum);
    }
    Map<String, List<RemovedFile>> removal = new HashMap<>();
    for (StoredPartition partition : partitions) {
      for (InputFile file : partition.files()) {
        removal
            .computeIfAbsent(partition.name(), name -> new ArrayList<>())
            .add(
                new RemovedFile(file.path().getName(), file.length(), rows.getOrDefault(file, 0L)));
      }
    }
    return removal;
  }
}
