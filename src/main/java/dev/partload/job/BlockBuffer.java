package dev.partload.job;

import dev.partload.job.rows.RowEncoder;
import dev.partload.job.rows.RowSorter;
import dev.partload.table.ByteBuilder;
import dev.partload.table.Column;
import dev.partload.table.SortKeys;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/**
 * Collects a mapper's rows into a block for each group, so that Hadoop shuffles thousands of
 * records instead of millions. Rows that must be sorted are held until the memory is full. They
 * then leave as a sorted run of blocks, each keyed by its first row, which the reducer merges.
 */
final class BlockBuffer {
  private static final int FULL_BLOCK = 64 << 10;
  private static final int LARGEST_SORTED_BLOCK = 32 << 10;

  private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> shuffle;
  private final int split;
  private final long budget;
  private final Map<String, Integer> spread;
  private final List<Group> groups;
  private final RowEncoder rows;
  private final @Nullable RowSorter sorter;
  private final long mergeBytes;
  private final ByteBuilder key = new ByteBuilder(64);
  private final ByteBuilder sortedBlock = new ByteBuilder(64);
  private long sequence;
  private int runs;
  private long bytesHeld;
  private long bytesAllocated;

  BlockBuffer(
      TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> shuffle,
      TaskPlan plan,
      int split,
      List<Group> groups,
      List<SortKeys.Key> order) {
    this.shuffle = shuffle;
    this.split = split;
    this.groups = groups;
    budget = plan.sizing().blockBufferBytes();
    spread = plan.spread();
    rows = new RowEncoder(Column.types(plan.job().sink().layout().columns()));
    sorter = order.isEmpty() ? null : new RowSorter(order);
    mergeBytes =
        plan.sizing().mergeBytes() / shuffle.getConfiguration().getInt(MRJobConfig.NUM_MAPS, 1);
  }

  void add(VectorizedRowBatch batch, @Nullable Group[] routes)
      throws IOException, InterruptedException {
    rows.encode(batch.cols, batch.size);
    if (sorter != null) {
      collectWithKeys(batch, routes, sorter);
    } else {
      for (int row = collect(routes, 0, batch.size);
          row < batch.size;
          row = collect(routes, row + 1, batch.size)) {
        emit(Objects.requireNonNull(routes[row]));
      }
    }
    if (bytesHeld > budget / 2 || bytesAllocated > budget) {
      flush();
    }
  }

  /** Emits all that is held. */
  void flush() throws IOException, InterruptedException {
    // Buffers stay for the next rows, unless partitions that have passed by keep too many.
    boolean release = bytesAllocated > budget;
    runs++;
    for (Group group : groups) {
      if (group.block.size() > 0 && sorter != null) {
        emitSorted(group, sorter);
      } else if (group.block.size() > 0) {
        emit(group);
      }
      if (release) {
        bytesAllocated -= group.block.array().length;
        group.block = new ByteBuilder(0);
      }
    }
    bytesHeld = 0;
  }

  /** Appends rows to their blocks, and returns the first row that fills one, or the end. */
  private int collect(@Nullable Group[] routes, int first, int end) {
    for (int row = first; row < end; row++) {
      Group group = routes[row];
      if (group != null) {
        ByteBuilder block = group.block;
        int size = block.size();
        int capacity = block.array().length;
        rows.appendTo(block, row);
        bytesHeld += block.size() - size;
        bytesAllocated += block.array().length - capacity;
        if (block.size() >= FULL_BLOCK) {
          return row;
        }
      }
    }
    return end;
  }

  private void collectWithKeys(VectorizedRowBatch batch, @Nullable Group[] routes, RowSorter keys) {
    for (int row = 0; row < batch.size; row++) {
      Group group = routes[row];
      if (group != null) {
        ByteBuilder held = group.block;
        int size = held.size();
        int capacity = held.array().length;
        keys.appendKey(batch, row, held);
        rows.appendTo(held, row);
        bytesHeld += held.size() - size + RowSorter.BYTES_FOR_A_ROW;
        bytesAllocated += held.array().length - capacity;
      }
    }
  }

  private void emit(Group group) throws IOException, InterruptedException {
    // Never at random: a retried task must send each block where its first attempt did.
    int way = (split + group.blocksEmitted++) % spread.getOrDefault(group.partition, 1);
    ShuffleKey.start(key, group.keyName, group.bucket + way);
    bytesHeld -= group.block.size();
    write(group.block);
  }

  private void emitSorted(Group group, RowSorter run) throws IOException, InterruptedException {
    // A reducer holds a block of every run. The nth run's take 1/8n of this mapper's share, which
    // adds up to no more than that share for the first 1,600 runs.
    int blockBytes = (int) Math.min(LARGEST_SORTED_BLOCK, mergeBytes / (8L * runs));
    run.sort(group.block);
    while (run.hasBlock()) {
      ShuffleKey.start(key, group.keyName, group.bucket);
      run.appendFirstKey(key);
      run.takeBlock(ShuffleKey.rank(split, sequence), blockBytes, sortedBlock);
      write(sortedBlock);
    }
    group.block.setSize(0);
  }

  private void write(ByteBuilder block) throws IOException, InterruptedException {
    ShuffleKey.end(key, split, sequence++);
    shuffle.write(
        new BytesWritable(key.array(), key.size()), new BytesWritable(block.array(), block.size()));
    block.setSize(0);
  }
}
