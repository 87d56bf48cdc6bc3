package dev.partload.job.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockCollectorTest {
  @Test
  void longSortKeysLeaveMemoryHoweverFewTheyAre(@TempDir Path folder) throws IOException {
    JobConf job = new JobConf(false);
    try (LocalShuffle shuffle = LocalShuffle.install(job, folder, 1)) {
      BlockCollector collector = new BlockCollector();
      collector.init(new MapOutputCollector.Context(null, job, null));
      BytesWritable key = new BytesWritable(new byte[1 << 20]);

      for (int block = 0; block < 9; block++) {
        collector.collect(key, new BytesWritable(new byte[1]), 0);
      }

      assertThat(shuffle.segments(0)).hasSize(2);
    }
  }
}
