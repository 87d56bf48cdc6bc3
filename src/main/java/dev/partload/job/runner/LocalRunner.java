package dev.partload.job.runner;

import dev.partload.io.Failures;
import dev.partload.io.Threads;
import dev.partload.job.shuffle.LocalShuffle;
import dev.partload.job.task.LocalJobRegistry;
import dev.partload.job.task.Sizing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * Runs a job's tasks in this JVM, on all cores. Hadoop's LocalJobRunner would first write the
 * configuration as XML twice and read it back, which is a third of a small load's time.
 */
public final class LocalRunner implements JobRunner {
  private static final int PROGRESS_MILLIS = 100;
  private static final AtomicInteger JOBS = new AtomicInteger();

  private final LocalJobRegistry driver;
  private final long inputBytes;
  private final Scratch scratch;
  private final LocalShuffle shuffle;
  private final ExecutorService slots;

  public LocalRunner(
      Configuration conf, LocalJobRegistry driver, Sizing sizing, long inputBytes, long textBytes)
      throws IOException {
    this.driver = driver;
    this.inputBytes = inputBytes;
    scratch = Scratch.create(conf);
    shuffle = new LocalShuffle(scratch.folder(), sizing.slots(), textBytes, sizing.shuffleMemory());
    slots = Executors.newFixedThreadPool(sizing.slots());
  }

  @Override
  public void run(Job job, ProgressListener listener)
      throws IOException, InterruptedException, ClassNotFoundException {
    job.setJobID(new JobID("local", JOBS.incrementAndGet()));
    Configuration conf = job.getConfiguration();
    conf.setInt(MRJobConfig.NUM_MAPS, driver.splits().size());
    conf.set(
        CommonConfigurationKeysPublic.IO_SERIALIZATIONS_KEY, WritableSerialization.class.getName());
    try {
      OutputCommitter committer =
          LocalTask.committer(
              new TaskAttemptContextImpl(conf, LocalTask.attempt(job, TaskType.JOB_SETUP, 0)));
      committer.setupJob(job);
      runAll("Reading", mappers(job), listener);
      runAll("Writing", reducers(job), listener);
      committer.commitJob(job);
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      // The caller is about to delete the folder in which the tasks write.
      stopTasks(Long.MAX_VALUE);
      throw Failures.explain(e);
    }
  }

  @Override
  public void stop(Job job) throws InterruptedException {
    stopTasks(5);
  }

  @Override
  public void close() {
    slots.shutdown();
    shuffle.close();
    scratch.close();
  }

  /** The longest first, so that the cores end together. */
  private List<LocalTask> mappers(Job job) throws IOException, InterruptedException {
    List<LocalMapTask> tasks = new ArrayList<>();
    for (InputSplit split : driver.splits()) {
      tasks.add(new LocalMapTask(job, tasks.size(), split, shuffle));
    }
    tasks.sort(Comparator.comparingLong(task -> -task.bytes));
    return List.copyOf(tasks);
  }

  private List<LocalTask> reducers(Job job) {
    List<LocalTask> tasks = new ArrayList<>();
    for (int reducer = 0; reducer < job.getNumReduceTasks(); reducer++) {
      tasks.add(new LocalReduceTask(job, reducer, shuffle));
    }
    return tasks;
  }

  private void runAll(String stage, List<LocalTask> tasks, ProgressListener listener)
      throws IOException, InterruptedException {
    CompletionService<LocalTask> ends = new ExecutorCompletionService<>(slots);
    try {
      for (LocalTask task : tasks) {
        ends.submit(
            () -> {
              driver.checkCancelled();
              task.runAndCommit();
              return task;
            });
      }
    } catch (RejectedExecutionException e) {
      // A stop has shut the slots.
      driver.checkCancelled();
      throw e;
    }
    for (int left = tasks.size(); left > 0; ) {
      double done = 0;
      for (LocalTask task : tasks) {
        done += task.getProgress();
      }
      listener.progress(stage, done / tasks.size(), inputBytes);
      Future<LocalTask> end = ends.poll(PROGRESS_MILLIS, TimeUnit.MILLISECONDS);
      if (end != null) {
        Threads.await(end);
        left--;
      }
    }
  }

  /** An interrupt would close the scratch files under the tasks, so they are asked to end. */
  private void stopTasks(long patienceSeconds) throws InterruptedException {
    driver.cancel();
    slots.shutdown();
    slots.awaitTermination(patienceSeconds, TimeUnit.SECONDS);
  }
}
