package dev.partload.job.runner;

import dev.partload.job.shuffle.BlockMerger;
import dev.partload.job.shuffle.LocalShuffle;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;

/** Runs the job's reducer over the lanes of the shuffle that it gets. */
final class LocalReduceTask extends LocalTask {
  private final LocalShuffle shuffle;

  LocalReduceTask(Job job, int number, LocalShuffle shuffle) {
    super(job, TaskType.REDUCE, number);
    this.shuffle = shuffle;
  }

  @Override
  void run(TaskAttemptContext task, OutputCommitter committer)
      throws IOException, InterruptedException, ClassNotFoundException {
    BlockMerger blocks = new BlockMerger(shuffle, task.getConfiguration());
    Reducer<BytesWritable, BytesWritable, Object, Object> reducer =
        instance(task.getReducerClass(), task);
    @SuppressWarnings("unchecked")
    RawComparator<BytesWritable> groups =
        (RawComparator<BytesWritable>) task.getGroupingComparator();
    RecordWriter<Object, Object> writer = output(task).getRecordWriter(task);

    ReduceContext<BytesWritable, BytesWritable, Object, Object> context =
        new ReduceContextImpl<>(
            task.getConfiguration(),
            task.getTaskAttemptID(),
            blocks,
            new GenericCounter(),
            new GenericCounter(),
            writer,
            committer,
            this,
            groups,
            BytesWritable.class,
            BytesWritable.class) {
          @Override
          public boolean nextKeyValue() throws IOException, InterruptedException {
            setProgress(blocks.getProgress().get());
            return super.nextKeyValue();
          }

          @Override
          public BytesWritable getCurrentValue() {
            return blocks.block();
          }

          @Override
          public Iterable<BytesWritable> getValues() throws IOException, InterruptedException {
            Iterator<BytesWritable> empty = super.getValues().iterator();
            return () ->
                new Iterator<>() {
                  @Override
                  public boolean hasNext() {
                    return empty.hasNext();
                  }

                  @Override
                  public BytesWritable next() {
                    empty.next();
                    return blocks.block();
                  }
                };
          }
        };
    reducer.run(
        new WrappedReducer<BytesWritable, BytesWritable, Object, Object>()
            .getReducerContext(context));
    writer.close(task);
  }
}
