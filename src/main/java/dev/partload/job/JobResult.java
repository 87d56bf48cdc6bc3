package dev.partload.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * What the manifests of a job's winning attempts say, before any of it is checked.
 *
 * @param ranges in input order
 * @param rowsKept by the mappers, which the reducers must have written
 * @param files the files of one group are in their rows' order
 */
public record JobResult(
    List<RangeReport> ranges,
    long rowsFiltered,
    long rowsKept,
    long valuesNulled,
    SortedMap<String, Long> rowsByPartition,
    List<WrittenFile> files) {
  static final JobResult NOTHING = new JobResult(List.of(), 0, 0, 0, new TreeMap<>(), List.of());

  /** Fails if any task left no manifest. */
  static JobResult read(Configuration conf, TaskPlan plan, int mappers) throws IOException {
    List<RangeReport> ranges = new ArrayList<>();
    SortedMap<String, Long> rowsByPartition = new TreeMap<>();
    long filtered = 0;
    long kept = 0;
    long nulled = 0;
    for (int task = 0; task < mappers; task++) {
      MapManifest manifest =
          TaskFolder.ofWinner(conf, plan, TaskType.MAP, task).readManifest(MapManifest.class);
      ranges.addAll(manifest.ranges());
      filtered += manifest.rowsFiltered();
      kept += manifest.rowsKept();
      nulled += manifest.valuesNulled();
      manifest
          .rowsByPartition()
          .forEach((name, rows) -> rowsByPartition.merge(name, rows, Long::sum));
    }
    ranges.sort(Comparator.comparing(RangeReport::range));
    List<WrittenFile> files = new ArrayList<>();
    for (int task = 0; task < plan.sizing().reducers(); task++) {
      files.addAll(
          List.of(
              TaskFolder.ofWinner(conf, plan, TaskType.REDUCE, task)
                  .readManifest(WrittenFile[].class)));
    }
    for (WrittenFile file : files) {
      rowsByPartition.merge(file.partition(), file.statistics().numRows(), Long::sum);
    }
    return new JobResult(ranges, filtered, kept, nulled, rowsByPartition, files);
  }
}
