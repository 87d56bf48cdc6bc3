package dev.partload.job.map;

import dev.partload.io.BadInputException;
import dev.partload.job.input.BadRows;
import dev.partload.job.input.RangeReport;
import dev.partload.job.input.SplitReader;
import dev.partload.job.task.HashAggregator;
import dev.partload.job.task.LoadCounter;
import dev.partload.job.task.TaskFolder;
import dev.partload.job.task.TaskPlan;
import dev.partload.plan.JobPlan;
import dev.partload.plan.Reduction;
import dev.partload.plan.RowRule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.jspecify.annotations.Nullable;

/** Takes the parsed rows of a split, and emits them in blocks keyed by their partition. */
@SuppressWarnings("NullAway.Init")
public final class PartitionMapper
    extends Mapper<SplitReader, VectorizedRowBatch, BytesWritable, BytesWritable> {
  private JobPlan job;
  private Projection projection;
  private final List<RuleCheck> ruleChecks = new ArrayList<>();
  private PartitionRouter router;
  private FormatChecks formatChecks;
  private BlockBuffer blocks;
  private BadRows badRows;
  private @Nullable HashAggregator grouper;
  private @Nullable TopNFilter firstRows;
  private ShareCounter counter;

  /** The number of the last row of the batch, as it was read. */
  private int lastRow;

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    setup(context);
    SplitReader split = context.getCurrentKey();
    try {
      while (context.nextKeyValue()) {
        map(split, context.getCurrentValue(), context);
      }
      if (grouper != null) {
        grouper.flush();
      }
      blocks.finish();
    } catch (BadInputException e) {
      split.stop(e);
    } finally {
      blocks.close();
    }
    TaskFolder.ofAttempt(context).writeManifest(manifest(split, context));
  }

  @Override
  protected void setup(Context context) throws IOException, InterruptedException {
    TaskPlan plan = TaskPlan.of(context.getConfiguration());
    SplitReader split = context.getCurrentKey();
    job = plan.job();
    projection = new Projection(job.query(), job.sink());
    for (RowRule rule : job.sink().rules()) {
      ruleChecks.add(new RuleCheck(rule, job.sink().columns(), job.query().context()));
    }
    router = new PartitionRouter(job.sink(), job.limits());
    formatChecks = new FormatChecks(job.sink().destination(), job.query().source());
    blocks =
        new BlockBuffer(context, plan, split.splitNumber(), router.groups(), projection.sortKeys());
    badRows = split.rows().badRows();
    counter = new ShareCounter(router.groups());
    if (job.reduction() instanceof Reduction.Grouping grouping) {
      grouper =
          new HashAggregator(
              grouping, job.sink().columns(), plan.sizing().blockBufferBytes(), this::emitGroups);
    } else if (job.reduction() instanceof Reduction.FirstRows first) {
      firstRows = new TopNFilter(first.count(), projection.sortKeys());
    }
  }

  @Override
  protected void map(SplitReader split, VectorizedRowBatch read, Context context)
      throws IOException, InterruptedException {
    counter.enter(split.range());
    lastRow = read.size - 1;
    VectorizedRowBatch batch = projection.apply(read, badRows);
    for (RuleCheck check : ruleChecks) {
      check.apply(batch, badRows);
    }
    if (grouper != null && !grouper.mergesLittle()) {
      grouper.add(batch);
    } else {
      emit(batch);
    }
  }

  /** Groups are sorted by their keys, which are their leading columns. */
  private void emitGroups(VectorizedRowBatch groups) throws IOException, InterruptedException {
    int width = groups.cols.length;
    int keys = projection.sortKeys().size();
    VectorizedRowBatch keyed = new VectorizedRowBatch(width + keys, groups.size);
    System.arraycopy(groups.cols, 0, keyed.cols, 0, width);
    System.arraycopy(groups.cols, 0, keyed.cols, width, keys);
    badRows.startBatch(groups.size, null);
    emit(keyed);
  }

  private void emit(VectorizedRowBatch batch) throws IOException, InterruptedException {
    int[] routes = router.route(batch, badRows);
    formatChecks.apply(batch, routes, router.groups(), badRows);
    if (firstRows != null) {
      firstRows.thin(batch, routes);
    }
    counter.count(routes, batch.size, batch.size > 0 && badRows.origin(batch.size - 1) == lastRow);
    if (job.goal() == JobPlan.Goal.WRITE) {
      blocks.add(batch, routes);
    }
  }

  private MapManifest manifest(SplitReader split, Context context) {
    long rowsKept = 0;
    Map<String, Long> rowsByPartition = new HashMap<>();
    RowShares shares = counter.finish(split.splitNumber());
    for (RowShares.OfRange range : shares.ranges()) {
      for (int i = 0; i < range.rows().length; i++) {
        rowsKept += range.rows()[i];
        if (job.goal() == JobPlan.Goal.COUNT) {
          rowsByPartition.merge(
              shares.partitions().get(range.groups()[i]), range.rows()[i], Long::sum);
        }
      }
    }
    MapManifest manifest =
        new MapManifest(
            split.reports(),
            projection.rowsFiltered(),
            rowsKept,
            projection.valuesNulled(),
            projection.valuesCut(),
            rowsByPartition,
            shares,
            List.of());
    for (RangeReport range : manifest.ranges()) {
      context.getCounter(LoadCounter.ROWS_READ).increment(range.counts().rows());
      context.getCounter(LoadCounter.ROWS_REJECTED).increment(range.rejects().count());
    }
    context.getCounter(LoadCounter.ROWS_FILTERED).increment(manifest.rowsFiltered());
    return manifest;
  }
}
