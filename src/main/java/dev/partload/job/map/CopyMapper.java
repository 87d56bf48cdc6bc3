package dev.partload.job.map;

import dev.partload.input.SplitRange;
import dev.partload.io.BadInputException;
import dev.partload.job.input.BadRows;
import dev.partload.job.input.RangeReport;
import dev.partload.job.input.SplitReader;
import dev.partload.job.output.DataFile;
import dev.partload.job.output.TaskFiles;
import dev.partload.job.task.LoadCounter;
import dev.partload.job.task.TaskFolder;
import dev.partload.job.task.TaskPlan;
import dev.partload.plan.JobPlan;
import dev.partload.table.PartitionNames;
import dev.partload.table.value.Vectors;
import dev.partload.target.WrittenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.mapreduce.Mapper;

/** Carries out {@link JobPlan.Goal#COPY}. */
public final class CopyMapper
    extends Mapper<SplitReader, VectorizedRowBatch, DataFile, VectorizedRowBatch> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    TaskPlan plan = TaskPlan.of(context.getConfiguration());
    SplitReader split = context.getCurrentKey();
    List<WrittenFile> written = List.of();
    try (TaskFiles files =
        new TaskFiles(context, plan, Math.max(1, plan.sizing().cores() / plan.sizing().slots()))) {
      copy(context, plan.job(), files);
      written = files.finish();
    } catch (BadInputException e) {
      split.stop(e);
    }
    long rows = split.reports().stream().mapToLong(range -> range.counts().rows()).sum();
    context.getCounter(LoadCounter.ROWS_READ).increment(rows);
    TaskFolder.ofAttempt(context)
        .writeManifest(
            new MapManifest(
                split.reports(), 0, rows, 0, 0, Map.of(), shares(split, plan.job()), written));
  }

  private static RowShares shares(SplitReader split, JobPlan job) {
    Map<String, Integer> groups = new LinkedHashMap<>();
    List<RowShares.OfRange> ranges = new ArrayList<>();
    for (RangeReport report : split.reports()) {
      if (report.counts().rows() > 0) {
        SplitRange range = report.range();
        int group = groups.computeIfAbsent(partition(range, job), name -> groups.size());
        ranges.add(
            new RowShares.OfRange(
                range.fileNumber(),
                range.start(),
                new int[] {group},
                new long[] {report.counts().rows()},
                group));
      }
    }
    return new RowShares(
        split.splitNumber(), List.copyOf(groups.keySet()), new int[groups.size()], ranges);
  }

  private static String partition(SplitRange range, JobPlan job) {
    return PartitionNames.name(job.sink().partitionColumns(), range.source().partitionValues());
  }

  private static void copy(Context context, JobPlan job, TaskFiles files)
      throws IOException, InterruptedException {
    SplitReader split = context.getCurrentKey();
    BadRows badRows = split.rows().badRows();
    FormatChecks checks = new FormatChecks(job.sink(), job.query().source());
    int width = job.sink().layout().columns().size();
    VectorizedRowBatch stored = new VectorizedRowBatch(width, Vectors.batchCapacity(width));
    int[] routes = new int[stored.getMaxSize()];
    List<String> values = null;
    List<OutputPartition> group = List.of();
    while (context.nextKeyValue()) {
      if (!split.range().source().partitionValues().equals(values)) {
        values = split.range().source().partitionValues();
        group = List.of(new OutputPartition(partition(split.range(), job), 0));
        files.startGroup(group.get(0).partition, 0);
      }
      System.arraycopy(context.getCurrentValue().cols, 0, stored.cols, 0, width);
      stored.size = context.getCurrentValue().size;
      badRows.startBatch(stored.size, null);
      // A bad row of a table ends the job.
      checks.apply(stored, routes, group, badRows);
      if (stored.size > 0) {
        files.write(stored);
      }
    }
  }
}
