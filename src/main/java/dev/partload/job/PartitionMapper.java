package dev.partload.job;

import dev.partload.io.BadInputException;
import dev.partload.plan.JobPlan;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.jspecify.annotations.Nullable;

/** Takes the parsed rows of a split, and emits them in blocks keyed by their partition. */
@SuppressWarnings("NullAway.Init")
final class PartitionMapper
    extends Mapper<SplitReader, VectorizedRowBatch, BytesWritable, BytesWritable> {
  private JobPlan job;
  private Projection projection;
  private Router router;
  private FormatChecks formatChecks;
  private BlockBuffer blocks;

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    setup(context);
    SplitReader split = context.getCurrentKey();
    try {
      while (context.nextKeyValue()) {
        map(split, context.getCurrentValue(), context);
      }
      blocks.flush();
    } catch (BadInputException e) {
      split.stop(e);
    }
    TaskFolder.ofAttempt(context).writeManifest(manifest(split, context));
  }

  @Override
  protected void setup(Context context) throws IOException, InterruptedException {
    TaskPlan plan = TaskPlan.of(context.getConfiguration());
    SplitReader split = context.getCurrentKey();
    job = plan.job();
    projection = new Projection(job.query(), job.sink().columns());
    router = new Router(job.sink(), job.limits());
    formatChecks = new FormatChecks(job.sink());
    blocks =
        new BlockBuffer(context, plan, split.splitNumber(), router.groups(), projection.sortKeys());
  }

  @Override
  protected void map(SplitReader split, VectorizedRowBatch read, Context context)
      throws IOException, InterruptedException {
    BadRows badRows = split.rows().badRows();
    VectorizedRowBatch batch = projection.apply(read, badRows);
    @Nullable Group[] routes = router.route(batch, badRows);
    formatChecks.apply(batch, routes, badRows);
    countRows(routes, batch.size);
    if (job.goal() == JobPlan.Goal.WRITE) {
      blocks.add(batch, routes);
    }
  }

  private static void countRows(@Nullable Group[] routes, int rows) {
    for (int row = 0; row < rows; row++) {
      Group group = routes[row];
      if (group != null) {
        group.rows++;
      }
    }
  }

  private MapManifest manifest(SplitReader split, Context context) {
    long rowsKept = 0;
    Map<String, Long> rowsByPartition = new HashMap<>();
    for (Group group : router.groups()) {
      rowsKept += group.rows;
      if (job.goal() == JobPlan.Goal.COUNT && group.rows > 0) {
        rowsByPartition.merge(group.partition, group.rows, Long::sum);
      }
    }
    MapManifest manifest =
        new MapManifest(
            split.reports(),
            projection.rowsFiltered(),
            rowsKept,
            projection.valuesNulled(),
            rowsByPartition);
    for (RangeReport range : manifest.ranges()) {
      context.getCounter(LoadCounter.ROWS_READ).increment(range.counts().rows());
      context.getCounter(LoadCounter.ROWS_REJECTED).increment(range.rejects().count());
    }
    context.getCounter(LoadCounter.ROWS_FILTERED).increment(manifest.rowsFiltered());
    return manifest;
  }
}
