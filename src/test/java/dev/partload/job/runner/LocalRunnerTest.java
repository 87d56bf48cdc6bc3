package dev.partload.job.runner;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.job.task.LocalJobRegistry;
import dev.partload.job.task.Sizing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalRunnerTest {
  @Test
  void aStopBeforeTheReducersStartIsNoSurprise(@TempDir Path folder)
      throws IOException, InterruptedException {
    Job job = Job.getInstance(new Configuration(false));
    job.setOutputFormatClass(NullOutputFormat.class);
    Configuration conf = job.getConfiguration();
    conf.set("hadoop.tmp.dir", folder.toString());
    try (LocalJobRegistry driver = new LocalJobRegistry(conf, List.of());
        LocalRunner runner = new LocalRunner(conf, driver, new Sizing(1, 1, 1, 1, 1, 1, 0), 0, 0)) {
      runner.stop(job);
      assertThatThrownBy(() -> runner.run(job, new Deaf())).hasMessage("The load was stopped.");
    }
  }

  private static final class Deaf implements ProgressListener {
    @Override
    public void progress(String stage, double fraction, long totalBytes) {}

    @Override
    public void note(String message) {}
  }
}
