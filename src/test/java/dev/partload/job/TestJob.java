package dev.partload.job;

import dev.partload.delimited.DelimitedSample;
import dev.partload.delimited.options.ReadOptions;
import dev.partload.expr.eval.ExprContext;
import dev.partload.expr.tree.Expr;
import dev.partload.io.InputFile;
import dev.partload.io.Locations;
import dev.partload.job.input.JobInput;
import dev.partload.job.output.PartitionOutputFormat;
import dev.partload.job.task.TaskPlan;
import dev.partload.plan.DataFolder;
import dev.partload.plan.JobPlan;
import dev.partload.plan.LoadLimits;
import dev.partload.plan.Query;
import dev.partload.plan.RejectBudget;
import dev.partload.plan.Sink;
import dev.partload.table.Bucketing;
import dev.partload.table.PartitionNames;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * A job that loads lines of "id,v,p" into a table partitioned by p, set up for the drivers to run
 * its tasks by hand. Its plan and manifests are serialized, as on a cluster.
 */
final class TestJob {
  static final List<Column> STORED = Column.parseList("id int, v string");

  final Configuration conf;
  final TaskPlan plan;
  final List<InputSplit> splits;

  TestJob(Path folder, String input, String... settings) throws IOException {
    this(folder, StorageFormat.TEXTFILE, input, settings);
  }

  TestJob(Path folder, StorageFormat format, String input, String... settings) throws IOException {
    Job job = Job.getInstance();
    conf = job.getConfiguration();
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    for (String setting : settings) {
      conf.set(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    InputFile file =
        InputFile.of(
            FileSystem.getLocal(conf)
                .getFileStatus(Locations.of(Files.writeString(folder.resolve("in.csv"), input))));
    Table table =
        new Table(
            TableName.parse("t"),
            STORED,
            Column.parseList("p string"),
            Storage.of(format),
            Bucketing.NONE,
            "",
            false,
            Map.of(),
            "");
    DelimitedSample survey =
        DelimitedSample.of(
            List.of(file),
            ReadOptions.builder().delimiter(",").header(ReadOptions.Header.ABSENT).build(),
            table.allColumns(),
            conf);
    Query query =
        new Query(
            survey.source(),
            null,
            List.of(Expr.column("id"), Expr.column("v"), Expr.column("p")),
            List.of(),
            Query.Misfits.BAD_ROW,
            new ExprContext(ZoneOffset.UTC, Instant.EPOCH, "default"));
    Sink sink =
        Sink.table(
            table, table.layout(table.storage()), PartitionNames.DEFAULT_PARTITION, Map.of());
    if (conf.get("test.data.folder") != null) {
      sink =
          new Sink(
              sink.layout(),
              Map.of(),
              sink.partitioning(),
              Bucketing.NONE,
              2,
              List.of(),
              List.of(),
              new DataFolder(conf.get("test.data.folder"), "token"),
              null);
    }
    JobInput files = JobInput.ofInputs(List.of(file), survey);
    plan =
        LoadJob.plan(
            conf,
            new JobPlan(
                "test",
                query,
                sink,
                LoadLimits.of(conf, RejectBudget.parse(conf.get("test.max.rejects", "0"))),
                JobPlan.Goal.WRITE),
            files,
            Locations.of(folder.resolve("work")));
    splits = SplitPlanner.plan(conf, query.source(), files, plan.sizing().splitBytes());
    LoadJob.configure(job, plan);
  }

  TaskAttemptContext attempt(TaskType type, int task, int attempt) {
    return new TaskAttemptContextImpl(conf, new TaskAttemptID("test", 1, type, task, attempt));
  }

  /** Declares an attempt the winner of its task. */
  void commit(TaskType type, int task, int attempt) throws IOException {
    committer(attempt(type, task, attempt)).commitTask(attempt(type, task, attempt));
  }

  JobResult finish() throws IOException {
    TaskAttemptContext any = attempt(TaskType.MAP, 0, 0);
    committer(any).commitJob(any);
    return JobResult.read(conf, plan, splits.size());
  }

  private static OutputCommitter committer(TaskAttemptContext attempt) throws IOException {
    return new PartitionOutputFormat().getOutputCommitter(attempt);
  }
}
