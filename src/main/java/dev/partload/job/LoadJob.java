package dev.partload.job;

import dev.partload.io.ShutdownTask;
import dev.partload.job.input.JobInput;
import dev.partload.job.input.RangesInputFormat;
import dev.partload.job.map.CopyMapper;
import dev.partload.job.map.PartitionMapper;
import dev.partload.job.output.PartitionOutputFormat;
import dev.partload.job.output.PartitionReducer;
import dev.partload.job.runner.JobRunner;
import dev.partload.job.runner.LocalRunner;
import dev.partload.job.runner.ProgressListener;
import dev.partload.job.runner.YarnRunner;
import dev.partload.job.task.LocalJobRegistry;
import dev.partload.job.task.ShuffleKey;
import dev.partload.job.task.Sizing;
import dev.partload.job.task.TaskPlan;
import dev.partload.plan.JobPlan;
import dev.partload.plan.Sink;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Sets up the MapReduce job for a plan, runs it, and collects its manifests. */
public final class LoadJob {
  /** Before staging is removed, and before Hadoop closes its file systems. */
  private static final int STOP_PRIORITY = 1000;

  private LoadJob() {}

  /** Whether tasks run on other machines, which cannot read this one's files. */
  public static boolean runsOnACluster(Configuration conf) {
    return !LocalJobRegistry.isLocal(conf);
  }

  /** The job writes only under {@code folder}, which must be new. */
  public static JobResult run(
      Configuration base, JobPlan jobPlan, JobInput input, Path folder, ProgressListener listener)
      throws IOException, InterruptedException {
    Job job = Job.getInstance(base, jobPlan.name());
    Configuration conf = job.getConfiguration();
    TaskPlan plan = plan(conf, jobPlan, input, folder);
    List<InputSplit> splits =
        jobPlan.goal() == JobPlan.Goal.COPY
            ? SplitPlanner.ofWholePartitions(conf, input, plan.sizing().splitBytes())
            : SplitPlanner.plan(conf, jobPlan.query().source(), input, plan.sizing().splitBytes());
    if (splits.isEmpty()) {
      return JobResult.NOTHING;
    }
    try (LocalJobRegistry driver = new LocalJobRegistry(conf, splits);
        JobRunner runner =
            runsOnACluster(conf)
                ? new YarnRunner(input, jobPlan.output())
                : new LocalRunner(conf, driver, plan.sizing(), input.bytes(), input.textBytes())) {
      configure(job, plan);
      runToItsEnd(job, runner, listener);
      return JobResult.read(conf, plan, splits.size());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  static TaskPlan plan(Configuration conf, JobPlan job, JobInput input, Path folder)
      throws IOException {
    Sizing sizing = Sizing.of(conf, input.bytes(), input.textBytes());
    Map<String, Integer> spread = SkewPlanner.plan(conf, job, input);
    // No row is shorter than a byte, however well its file is compressed.
    long mostRejects =
        job.limits().rejects().allowance(input.inflation() > 1 ? Long.MAX_VALUE : input.bytes());
    return new TaskPlan(
        job, sizing.withAtMostReducers(mostGroups(job, spread)), spread, mostRejects, folder);
  }

  static void configure(Job job, TaskPlan plan) throws IOException {
    job.setInputFormatClass(RangesInputFormat.class);
    job.setMapperClass(
        plan.job().goal() == JobPlan.Goal.COPY ? CopyMapper.class : PartitionMapper.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(ShuffleKey.GroupPartitioner.class);
    job.setGroupingComparatorClass(ShuffleKey.GroupComparator.class);
    job.setReducerClass(PartitionReducer.class);
    job.setNumReduceTasks(plan.sizing().reducers());
    job.setOutputFormatClass(PartitionOutputFormat.class);
    FileOutputFormat.setOutputPath(job, plan.outputFolder());
    JobSettings.apply(job.getConfiguration(), plan.sizing());
    if (plan.job().output().dataFolder() != null) {
      // An attempt that loses a race is killed, and would leave its files in the table's folder.
      JobSettings.setDefault(
          job.getConfiguration(),
          plan.sizing().reducers() > 0
              ? MRJobConfig.REDUCE_SPECULATIVE
              : MRJobConfig.MAP_SPECULATIVE,
          false);
    }
    plan.store(job.getConfiguration());
  }

  /** A reducer with no group would be started for nothing. */
  private static long mostGroups(JobPlan job, Map<String, Integer> spread) {
    Sink sink = job.sink();
    if (job.goal() != JobPlan.Goal.WRITE) {
      return 0;
    }
    if (!job.writesOnePartition()) {
      return Long.MAX_VALUE;
    }
    return spread.isEmpty()
        ? Math.max(1, sink.bucketing().count())
        : spread.values().iterator().next();
  }

  private static void runToItsEnd(Job job, JobRunner runner, ProgressListener listener)
      throws IOException, InterruptedException, ClassNotFoundException {
    try (ShutdownTask stop = new ShutdownTask(() -> stopQuietly(job, runner), STOP_PRIORITY)) {
      runner.run(job, listener);
    } catch (IOException | InterruptedException | RuntimeException e) {
      stopQuietly(job, runner);
      throw e;
    }
  }

  private static void stopQuietly(Job job, JobRunner runner) {
    try {
      runner.stop(job);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException | IllegalStateException e) {
      // It never started, or is out of reach. Nothing that it writes is published without us.
    }
  }
}
