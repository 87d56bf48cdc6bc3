package dev.partload.sql.query;

import dev.partload.expr.Compiler;
import dev.partload.expr.tree.Expr;
import dev.partload.format.RowPrinter;
import dev.partload.input.SourceFile;
import dev.partload.io.InputFile;
import dev.partload.io.Messages;
import dev.partload.job.LoadJob;
import dev.partload.job.input.JobInput;
import dev.partload.load.JobExecutor;
import dev.partload.load.JobOutcome;
import dev.partload.load.LoadCounts;
import dev.partload.load.WorkFolder;
import dev.partload.load.listing.Inputs;
import dev.partload.plan.JobPlan;
import dev.partload.plan.LoadLimits;
import dev.partload.plan.Query;
import dev.partload.plan.Reduction;
import dev.partload.plan.Reduction.Grouping;
import dev.partload.plan.Sink;
import dev.partload.sql.session.Console;
import dev.partload.sql.session.HiveSettings;
import dev.partload.sql.session.Session;
import dev.partload.sql.tree.Select;
import dev.partload.table.Bucketing;
import dev.partload.table.FileLayout;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.SortKeys;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import dev.partload.target.WrittenFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Runs the passes of one statement. Each but the last leaves its rows in a scratch folder. */
public final class StageRunner implements Closeable {
  private static final long BYTES_FOR_A_REDUCER = 16 << 20;
  private static final int MOST_REDUCERS = 1000;

  /** A mapper holds the sort keys of so many rows. For a larger LIMIT, all rows are sorted. */
  private static final int MOST_FIRST_ROWS = 10_000;

  private final Session session;
  private final Snapshots snapshots;
  private @Nullable WorkFolder work;
  private int paths;
  private long valuesNulled;

  public StageRunner(Session session) {
    this.session = session;
    snapshots = new Snapshots(session);
  }

  /** A column of a pass's output. */
  static Expr column(int position) {
    return Expr.column(ScratchFile.columnName(position));
  }

  public Session session() {
    return session;
  }

  Snapshots snapshots() {
    return snapshots;
  }

  /** Tells what the last pass wrote, and of the mistyped values that any pass has met. */
  public void summarize(LoadCounts last, String destination) {
    long nulled = valuesNulled + last.input().valuesNulled();
    long cut = last.input().valuesCut();
    valuesNulled = 0;
    session
        .console()
        .note(
            "Wrote "
                + Messages.count(last.written(), "row")
                + " to "
                + destination
                + "."
                + (nulled == 0
                    ? ""
                    : " Made " + Messages.count(nulled, "mistyped value") + " NULL.")
                + (cut == 0 ? "" : " Cut or rounded " + Messages.count(cut, "value") + "."));
  }

  public void print(PlannedQuery result) throws IOException, InterruptedException {
    Console console = session.console();
    if (session.settings().isOn(HiveSettings.PRINT_HEADER)) {
      console.fields(Column.names(result.columns()).toArray(new String[0]));
    }
    List<Column> shown = result.columns().stream().map(Column::onWallClock).toList();
    RowPrinter printer =
        console.isTerminal() ? RowPrinter.forTerminal(shown) : new RowPrinter(shown);
    RowStream.read(
        session,
        inOrder(result),
        shown,
        result.limit(),
        batch -> {
          printer.print(batch, console.out());
          console.check();
        });
  }

  /** The rows of a result as a job can take them, which is with the LIMIT already applied. */
  public ProjectedRelation limited(PlannedQuery result) {
    if (result.limit().equals(Select.Limit.NONE)) {
      return result.rows();
    }
    ProjectedRelation sorted = inOrder(result);
    List<Column> columns = storedColumns(sorted);
    Relation.Files head =
        () ->
            ScratchFile.write(
                session.conf(),
                newPath(),
                columns,
                out -> {
                  long nulled = RowStream.read(session, sorted, columns, result.limit(), out);
                  valuesNulled += nulled;
                });
    return readBack(sorted, new Relation(columns, head));
  }

  /** What a SELECT with no FROM reads. */
  Relation oneRow() {
    return constants(List.of(ColumnType.INT), List.of(List.of(Expr.NULL)));
  }

  /** An aggregate of no rows is still a row, here one of NULLs. */
  Relation atLeastOneRow(Relation relation) {
    List<ColumnType> types = Column.types(relation.columns());
    Relation nulls = constants(types, List.of(Collections.nCopies(types.size(), Expr.NULL)));
    return new Relation(
        relation.columns(),
        () -> {
          List<SourceFile> files = relation.files().get();
          return files.isEmpty() ? nulls.files().get() : files;
        });
  }

  public Relation constants(List<ColumnType> types, List<List<Expr>> rows) {
    List<Column> columns = ScratchFile.columns(types);
    return new Relation(
        columns,
        () ->
            ScratchFile.write(
                session.conf(),
                newPath(),
                columns,
                out -> {
                  for (List<Expr> row : rows) {
                    out.accept(oneRow(columns, row));
                  }
                }));
  }

  /** The rows' leading outputs are the keys. */
  Relation group(ProjectedRelation rows, Grouping grouping) {
    List<Expr> outputs = new ArrayList<>(rows.outputs());
    List<Query.Ordering> order = new ArrayList<>();
    for (int i = 0; i < grouping.keys(); i++) {
      outputs.set(i, canonical(outputs.get(i), rows.typeOf(outputs.get(i), session)));
      order.add(new Query.Ordering(outputs.get(i), SortKeys.Order.ASCENDING_NULLS_FIRST));
    }
    return stored(new ProjectedRelation(rows.from(), rows.filter(), outputs, order), grouping);
  }

  /** The files of a relation, where tasks can reach them. */
  public JobInput input(Relation relation) throws IOException, InterruptedException {
    List<SourceFile> files = new ArrayList<>(relation.files().get());
    if (LoadJob.runsOnACluster(session.conf())) {
      List<InputFile> reachable =
          Inputs.withinReach(
              session.conf(), files.stream().map(SourceFile::file).toList(), newPath());
      for (int i = 0; i < files.size(); i++) {
        files.set(i, files.get(i).at(reachable.get(i)));
      }
    }
    return JobInput.ofTable(files);
  }

  @Override
  public void close() {
    if (work != null) {
      work.close();
    }
  }

  /** Keys are compared by their bits, of which zero and NaN have more than one set. */
  private static Expr canonical(Expr key, ColumnType type) {
    if (!type.isFloating()) {
      return key;
    }
    Expr nan = Expr.cast(Expr.literal(Double.NaN, ColumnType.DOUBLE), type);
    return Expr.call(
        "if", Expr.call("=", key, nan), nan, Expr.call("+", key, Expr.literal(0L, ColumnType.INT)));
  }

  private ProjectedRelation inOrder(PlannedQuery result) {
    ProjectedRelation rows = result.rows();
    long wanted = Math.min(result.limit().count(), Integer.MAX_VALUE) + result.limit().skip();
    Reduction first = wanted <= MOST_FIRST_ROWS ? new Reduction.FirstRows((int) wanted) : null;
    return rows.order().isEmpty() ? rows : readBack(rows, stored(rows, first));
  }

  private ProjectedRelation readBack(ProjectedRelation rows, Relation stored) {
    List<Expr> outputs = new ArrayList<>();
    for (Expr output : rows.outputs()) {
      outputs.add(
          rows.typeOf(output, session).kind() == ColumnType.Kind.VOID
              ? Expr.NULL
              : column(outputs.size()));
    }
    return ProjectedRelation.all(stored).withOutputs(outputs);
  }

  private List<Column> storedColumns(ProjectedRelation rows) {
    return ScratchFile.columns(
        rows.outputs().stream().map(output -> rows.typeOf(output, session)).toList());
  }

  private Relation stored(ProjectedRelation rows, @Nullable Reduction reduction) {
    List<Column> columns = storedColumns(rows);
    rows.order().forEach(ordering -> rows.typeOf(ordering.key(), session));
    return new Relation(columns, () -> runJob(rows, ScratchFile.layout(columns), reduction));
  }

  private List<SourceFile> runJob(
      ProjectedRelation rows, FileLayout layout, @Nullable Reduction reduction)
      throws IOException, InterruptedException {
    JobInput input = input(rows.from());
    Sink sink = Sink.folder(layout);
    if (reduction instanceof Grouping grouping && grouping.keys() > 0) {
      int count = (int) Math.min(1 + input.bytes() / BYTES_FOR_A_REDUCER, MOST_REDUCERS);
      sink =
          sink.withBucketing(
              new Bucketing(
                  Column.names(layout.columns().subList(0, grouping.keys())), count, List.of()));
    }
    JobPlan plan =
        new JobPlan(
            reduction instanceof Grouping ? "partload: group" : "partload: sort",
            rows.query(session),
            sink,
            LoadLimits.NONE,
            JobPlan.Goal.WRITE,
            reduction);
    JobOutcome run = new JobExecutor(session.environment(), newPath()).run(plan, input);
    run.verify();
    valuesNulled += run.tally().input().valuesNulled();
    List<SourceFile> files = new ArrayList<>();
    for (WrittenFile file : run.result().files()) {
      files.add(ScratchFile.toRead(session.conf(), file.path(), layout));
    }
    return files;
  }

  private VectorizedRowBatch oneRow(List<Column> columns, List<Expr> row) {
    VectorizedRowBatch batch = Vectors.batch(columns, 1);
    for (int i = 0; i < columns.size(); i++) {
      ColumnType type = columns.get(i).type();
      Object value = Compiler.valueOf(Expr.cast(row.get(i), type), session.context());
      valuesNulled +=
          value == null && Compiler.valueOf(row.get(i), session.context()) != null ? 1 : 0;
      Values.set(batch.cols[i], type, 0, value);
    }
    batch.size = 1;
    return batch;
  }

  /** One in the scratch folder that nothing else uses. */
  public Path newPath() throws IOException {
    if (work == null) {
      work = WorkFolder.create(session.conf());
    }
    return new Path(work.path(), "pass-" + paths++);
  }
}
