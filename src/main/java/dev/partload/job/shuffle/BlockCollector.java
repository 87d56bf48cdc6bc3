package dev.partload.job.shuffle;

import dev.partload.table.value.ByteBuilder;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The mappers' end of the local shuffle. */
public final class BlockCollector extends RecordWriter<BytesWritable, BytesWritable> {
  private static final int KEYS_IN_A_RUN = 32 << 10;

  /** A key holds a sort key, which can be as long as any value. */
  private static final int KEY_BYTES_IN_A_RUN = 4 << 20;

  private record Entry(int lane, byte[] key, long offset, int length) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return lane != other.lane ? lane - other.lane : Arrays.compareUnsigned(key, other.key);
    }
  }

  private final List<Entry> run = new ArrayList<>();
  private final Map<SpillGroup, Spill> spills = new HashMap<>();
  private final LocalShuffle shuffle;
  private final Partitioner<BytesWritable, BytesWritable> partitioner;
  private long keyBytes;

  public BlockCollector(
      LocalShuffle shuffle, Partitioner<BytesWritable, BytesWritable> partitioner) {
    this.shuffle = shuffle;
    this.partitioner = partitioner;
  }

  @Override
  public void write(BytesWritable key, BytesWritable block) throws IOException {
    int lane = partitioner.getPartition(key, block, shuffle.lanes().size());
    long offset = spill(lane).append(block.getBytes(), block.getLength());
    run.add(new Entry(lane, key.copyBytes(), offset, block.getLength()));
    keyBytes += key.getLength();
    if (run.size() == KEYS_IN_A_RUN || keyBytes >= KEY_BYTES_IN_A_RUN) {
      flush();
    }
  }

  @Override
  public void close(TaskAttemptContext task) throws IOException {
    flush();
    spills.forEach(SpillGroup::giveBack);
    spills.clear();
  }

  private void flush() throws IOException {
    Collections.sort(run);
    int first = 0;
    for (int end = 1; end <= run.size(); end++) {
      if (end == run.size() || run.get(end).lane != run.get(first).lane) {
        writeSegment(run.subList(first, end));
        first = end;
      }
    }
    run.clear();
    keyBytes = 0;
    for (Spill spill : spills.values()) {
      spill.flush();
    }
  }

  private Spill spill(int lane) {
    SpillGroup wave = shuffle.lanes().get(lane).wave();
    Spill spill = spills.get(wave);
    if (spill == null) {
      spill = wave.borrow();
      spills.put(wave, spill);
    }
    return spill;
  }

  private void writeSegment(List<Entry> entries) throws IOException {
    ByteBuilder bytes = new ByteBuilder(64 * entries.size());
    DataOutputStream out = new DataOutputStream(bytes);
    long blockBytes = 0;
    for (Entry entry : entries) {
      out.writeInt(entry.key.length);
      out.write(entry.key);
      out.writeLong(entry.offset);
      out.writeInt(entry.length);
      blockBytes += entry.length;
    }
    int lane = entries.get(0).lane;
    Spill spill = spill(lane);
    long offset = spill.append(bytes.array(), bytes.size());
    shuffle.add(
        shuffle.lanes().get(lane),
        new ShuffleLane.Segment(spill, offset, bytes.size()),
        blockBytes);
  }
}
