package dev.partload.job;

import dev.partload.io.SystemFailureException;
import dev.partload.job.input.RangeReport;
import dev.partload.job.map.MapManifest;
import dev.partload.job.map.RowShares;
import dev.partload.job.output.ReduceManifest;
import dev.partload.job.task.AbortMarkers;
import dev.partload.job.task.TaskFolder;
import dev.partload.job.task.TaskPlan;
import dev.partload.plan.MergeCounts;
import dev.partload.target.WrittenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * What the manifests of a job's winning attempts say, before any of it is checked.
 *
 * @param ranges in input order
 * @param shares in the order of the splits
 * @param rowsKept by the mappers, which the reducers must have written
 * @param files the reducers' are in the order of their groups, and those of one group in their
 *     rows' order
 */
public record JobResult(
    List<RangeReport> ranges,
    List<RowShares> shares,
    long rowsFiltered,
    long rowsKept,
    long valuesNulled,
    long valuesCut,
    SortedMap<String, Long> rowsByPartition,
    List<WrittenFile> files,
    MergeCounts merged) {
  static final JobResult NOTHING =
      new JobResult(List.of(), List.of(), 0, 0, 0, 0, new TreeMap<>(), List.of(), MergeCounts.NONE);

  /** Fails if any task left no manifest. */
  static JobResult read(Configuration conf, TaskPlan plan, int mappers) throws IOException {
    catchUp(conf, plan.folder());
    List<RangeReport> ranges = new ArrayList<>();
    List<WrittenFile> files = new ArrayList<>();
    SortedMap<String, Long> rowsByPartition = new TreeMap<>();
    List<RowShares> shares = new ArrayList<>();
    long filtered = 0;
    long kept = 0;
    long nulled = 0;
    long cut = 0;
    for (int task = 0; task < mappers; task++) {
      MapManifest manifest =
          TaskFolder.ofWinner(conf, plan, TaskType.MAP, task).readManifest(MapManifest.class);
      ranges.addAll(manifest.ranges());
      files.addAll(manifest.files());
      shares.add(manifest.shares());
      filtered += manifest.rowsFiltered();
      kept += manifest.rowsKept();
      nulled += manifest.valuesNulled();
      cut += manifest.valuesCut();
      manifest
          .rowsByPartition()
          .forEach((name, rows) -> rowsByPartition.merge(name, rows, Long::sum));
    }
    ranges.sort(Comparator.comparing(RangeReport::range));
    shares.sort(Comparator.comparingInt(RowShares::split));
    checkNoStraySign(conf, plan, ranges);

    MergeCounts merged = MergeCounts.NONE;
    List<WrittenFile> reduced = new ArrayList<>();
    for (int task = 0; task < plan.sizing().reducers(); task++) {
      ReduceManifest manifest =
          TaskFolder.ofWinner(conf, plan, TaskType.REDUCE, task).readManifest(ReduceManifest.class);
      reduced.addAll(manifest.files());
      merged = merged.plus(manifest.merged());
    }
    // On one machine, it is chance which reducer gets a group.
    reduced.sort(
        Comparator.comparing((WrittenFile file) -> file.partition().name())
            .thenComparingInt(WrittenFile::slot));
    files.addAll(reduced);
    for (WrittenFile file : files) {
      rowsByPartition.merge(file.partition().name(), file.statistics().numRows(), Long::sum);
    }
    return new JobResult(
        ranges, shares, filtered, kept, nulled, cut, rowsByPartition, files, merged);
  }

  /** An observer NameNode owes a client only that client's own writes, and tasks are others. */
  private static void catchUp(Configuration conf, Path folder) throws IOException {
    try {
      if (LoadJob.runsOnACluster(conf)) {
        folder.getFileSystem(conf).msync();
      }
    } catch (UnsupportedOperationException | RemoteException withoutObservers) {
      // An older router or NameNode. A manifest that is missing all the same stops the load.
    }
  }

  /** A reducer that sees a stop sign writes nothing, which the counts of a GROUP BY do not show. */
  private static void checkNoStraySign(Configuration conf, TaskPlan plan, List<RangeReport> ranges)
      throws IOException {
    for (RangeReport range : ranges) {
      if (range.ending() == RangeReport.Ending.STOPPED) {
        return;
      }
      if (range.ending() == RangeReport.Ending.ABANDONED) {
        throw attemptsDisagree();
      }
    }
    if (new AbortMarkers(conf, plan).any()) {
      throw attemptsDisagree();
    }
  }

  private static SystemFailureException attemptsDisagree() {
    return new SystemFailureException(
        "One attempt of a task found its input bad, and another did not. Nothing was loaded. Run the load again.");
  }
}
