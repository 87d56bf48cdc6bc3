package dev.partload.load;

import dev.partload.io.SystemFailureException;
import dev.partload.job.LoadJob;
import dev.partload.job.input.JobInput;
import dev.partload.job.map.Projection;
import dev.partload.plan.JobPlan;
import dev.partload.plan.Sink;
import dev.partload.target.WrittenFile;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/** Runs plans as jobs, each in a new folder under one work folder. */
public final class JobExecutor {
  private final LoadContext env;
  private final Path workFolder;
  private int jobs;

  public JobExecutor(LoadContext env, Path workFolder) {
    this.env = env;
    this.workFolder = workFolder;
  }

  /** Tells what to write instead, once the partitions of a job are known. */
  interface SinkCorrection {
    Optional<Sink> correctedFor(Set<String> partitions) throws IOException;
  }

  /** Runs a plan until its input was cut exactly. The caller verifies the rest. */
  public JobOutcome run(JobPlan plan, JobInput input) throws IOException, InterruptedException {
    return run(plan, input, partitions -> Optional.empty());
  }

  /** The one place where a job is run again: with files in one piece, or with a corrected sink. */
  JobOutcome run(JobPlan first, JobInput whole, SinkCorrection correction)
      throws IOException, InterruptedException {
    checkExpressions(first);
    JobPlan plan = first;
    JobInput input = whole;
    boolean isCorrected = false;
    while (true) {
      Path folder = newFolder();
      JobOutcome run =
          new JobOutcome(plan, LoadJob.run(env.conf(), plan, input, folder, env.listener()));
      if (run.brokenFiles().isEmpty()) {
        Optional<Sink> sink =
            isCorrected
                ? Optional.empty()
                : correction.correctedFor(run.result().rowsByPartition().keySet());
        if (sink.isEmpty()
            || sink.get().ownLayouts().equals(plan.sink().destination().ownLayouts())) {
          return run;
        }
        plan = plan.withSink(plan.sink().withOwnLayouts(sink.get().ownLayouts()));
        isCorrected = true;
      } else {
        input = unsplit(input, run.brokenFiles());
      }
      if (plan.output().dataFolder() != null) {
        // These are not in the job's folder.
        for (WrittenFile file : run.result().files()) {
          file.path().getFileSystem(env.conf()).delete(file.path(), false);
        }
      }
      folder.getFileSystem(env.conf()).delete(folder, true);
    }
  }

  private static JobInput unsplit(JobInput input, Set<Integer> broken) {
    if (input.unsplit().containsAll(broken)) {
      throw new SystemFailureException(
          "The tasks did not read the whole of their input. Nothing was loaded. Run the load again.");
    }
    // A job stops at its first broken file, so after two it would be slow to find them one by one.
    return input.withUnsplit(
        input.unsplit().isEmpty()
            ? broken
            : IntStream.range(0, input.files().size()).boxed().collect(Collectors.toSet()));
  }

  /** A path under the work folder that nothing else uses. */
  public Path newFolder() {
    return new Path(workFolder, "job-" + jobs++);
  }

  /** A wrong name or type is the user's to mend, and must not first show in a task. */
  private void checkExpressions(JobPlan plan) {
    var unused = new Projection(plan.query(), plan.sink());
  }
}
