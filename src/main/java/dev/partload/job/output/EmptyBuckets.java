package dev.partload.job.output;

import dev.partload.format.WriterFactory;
import dev.partload.format.WriterResources;
import dev.partload.plan.JobPlan;
import dev.partload.plan.Settings;
import dev.partload.plan.Sink;
import dev.partload.registry.StorageFormats;
import dev.partload.table.FileLayout;
import dev.partload.target.WrittenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Files without rows: for a partition that a rewrite has emptied, and for the buckets that got
 * none, which only bucket joins under Hive on MapReduce need.
 */
public final class EmptyBuckets {
  private static final String SETTING = "partload.empty.bucket.files";

  private EmptyBuckets() {}

  /**
   * Writes one for each rewritten partition that has none, and the missing buckets if the setting
   * asks for them.
   */
  public static List<WrittenFile> write(
      Configuration conf,
      JobPlan plan,
      List<WrittenFile> written,
      Set<String> rewritten,
      Path folder)
      throws IOException, InterruptedException {
    Sink sink = plan.output();
    boolean fillsAll = sink.bucketing().isBucketed() && new Settings(conf).isOn(SETTING);
    int buckets = fillsAll ? sink.bucketing().count() : 1;
    if (plan.goal() == JobPlan.Goal.COUNT || sink.dataFolder() != null) {
      return List.of();
    }
    Map<String, BitSet> filled = new TreeMap<>();
    rewritten.forEach(name -> filled.put(name, new BitSet()));
    for (WrittenFile file : written) {
      filled.computeIfAbsent(file.partition().name(), name -> new BitSet()).set(file.slot());
    }
    filled.values().removeIf(have -> !fillsAll && !have.isEmpty());
    if (filled.isEmpty()) {
      return List.of();
    }
    plan.limits().checkFiles((long) filled.size() * buckets);
    List<WrittenFile> empty = new ArrayList<>();
    try (FileCloser closer = new FileCloser()) {
      for (Map.Entry<String, BitSet> partition : filled.entrySet()) {
        FileLayout layout = sink.layoutOf(partition.getKey());
        try (WriterFactory writers =
            StorageFormats.of(layout.storage().format())
                .writers(layout, conf, new WriterResources(16 << 20, 1))) {
          BitSet have = partition.getValue();
          for (int bucket = have.nextClearBit(0);
              bucket < buckets;
              bucket = have.nextClearBit(bucket + 1)) {
            Path path = new Path(folder, Integer.toString(empty.size()));
            DataFile file = new DataFile(path.getFileSystem(conf), folder, writers);
            file.open(path.getName());
            empty.add(
                file.finish(
                    closer, path, sink.partitioning().keyOf(partition.getKey()), bucket, false));
          }
        }
      }
      closer.await();
    }
    return empty;
  }
}
