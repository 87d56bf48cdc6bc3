package dev.partload.job.output;

import dev.partload.format.FilePart;
import dev.partload.io.JobSecrets;
import dev.partload.job.rows.PartHeader;
import dev.partload.job.rows.RunMerger;
import dev.partload.job.rows.ShuffleRowDecoder;
import dev.partload.job.shuffle.LocalShuffle;
import dev.partload.job.task.AbortMarkers;
import dev.partload.job.task.HashAggregator;
import dev.partload.job.task.ShuffleKey;
import dev.partload.job.task.Sizing;
import dev.partload.job.task.TaskFolder;
import dev.partload.job.task.TaskPlan;
import dev.partload.plan.MergeCounts;
import dev.partload.plan.Reduction;
import dev.partload.table.type.Column;
import dev.partload.target.WrittenFile;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/** Turns each group of blocks back into rows, merged if they are sorted, and has them written. */
@SuppressWarnings("NullAway.Init")
public final class PartitionReducer
    extends Reducer<BytesWritable, BytesWritable, DataFile, VectorizedRowBatch> {
  /** Rows come sorted, so a group is soon complete. */
  private static final int GROUPER_MEMORY = 1 << 20;

  private TaskPlan plan;
  private TaskFiles files;
  private ShuffleRowDecoder decoder;
  private boolean getsRecords;
  private @Nullable HashAggregator grouper;
  private @Nullable KeyMerger keyMerger;

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    setup(context);
    List<WrittenFile> written;
    try (TaskFiles open = files) {
      boolean wanted = !new AbortMarkers(context.getConfiguration(), plan).any();
      while (wanted && context.nextKey()) {
        reduce(context.getCurrentKey(), context.getValues(), context);
      }
      written = open.finish();
    }
    TaskFolder.ofAttempt(context)
        .writeManifest(
            new ReduceManifest(written, keyMerger == null ? MergeCounts.NONE : keyMerger.counts()));
  }

  @Override
  protected void setup(Context context) throws IOException {

    JobSecrets.restore(context.getConfiguration());
    plan = TaskPlan.of(context.getConfiguration());
    files = new TaskFiles(context, plan, threads(context));
    List<Column> columns = plan.job().sink().layout().columns();
    ShuffleRowDecoder.Batches next = files::write;
    if (plan.job().reduction() instanceof Reduction.Grouping grouping) {
      grouper = new HashAggregator(grouping, columns, GROUPER_MEMORY, files::write);
      next = grouper::add;
    } else if (plan.job().reduction() instanceof Reduction.OneRowAKey byKey) {
      keyMerger = new KeyMerger(byKey, columns, files::write);
      next = keyMerger::add;
    }
    decoder = new ShuffleRowDecoder(columns, next);
    getsRecords = plan.recordEncoder().isPresent();
  }

  @Override
  protected void reduce(BytesWritable key, Iterable<BytesWritable> blocks, Context context)
      throws IOException, InterruptedException {
    files.startGroup(ShuffleKey.partition(key), ShuffleKey.slot(key));
    if (keyMerger != null) {
      keyMerger.startGroup(ShuffleKey.partition(key));
    }
    if (getsRecords) {
      for (BytesWritable block : blocks) {
        files.writeRecords(block);
      }
    } else if (plan.job().query().order().isEmpty()) {
      writeInTurn(blocks.iterator());
    } else {
      RunMerger merger = new RunMerger(decoder);
      for (BytesWritable block : blocks) {
        merger.add(block.getBytes(), block.getLength());
      }
      merger.flush();
    }
    decoder.flush();
    if (grouper != null) {
      grouper.flush();
    }
    if (keyMerger != null) {
      keyMerger.endKey();
    }
  }

  private void writeInTurn(Iterator<BytesWritable> blocks)
      throws IOException, InterruptedException {
    while (blocks.hasNext()) {
      BytesWritable block = blocks.next();
      FilePart part = PartHeader.read(block.getBytes(), block.getLength());
      if (part == null) {
        decoder.add(block.getBytes(), 0, block.getLength());
      } else {
        decoder.flush();
        files.append(part, blocks);
      }
    }
  }

  /** On one machine, a partition that has most of the rows gets most of the cores. */
  private int threads(Context task) {
    Sizing sizing = plan.sizing();
    double share = LocalShuffle.share(task.getConfiguration());
    return (int)
        Math.max(
            sizing.cores() / Math.min(sizing.slots(), sizing.reducers()),
            Math.round(share * sizing.cores()));
  }
}
