package dev.partload.job.shuffle;

import java.io.IOException;
import java.util.Objects;
import java.util.PriorityQueue;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;
import org.jspecify.annotations.Nullable;

/**
 * The reducers' end of the local shuffle: takes lanes, merges each one's segments, and fetches each
 * key's block.
 */
public final class BlockMerger implements RawKeyValueIterator {
  private static final byte[] NO_BYTES = new byte[Integer.BYTES];

  private final PriorityQueue<SegmentCursor> cursors = new PriorityQueue<>();
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private final Progress progress = new Progress();
  private final LocalShuffle shuffle;

  private final BytesWritable block = new BytesWritable();
  private @Nullable SegmentCursor current;
  private @Nullable ShuffleLane lane;

  /** Takes its first lane, and notes that one's {@link LocalShuffle#share} in the configuration. */
  public BlockMerger(LocalShuffle shuffle, Configuration task) throws IOException {
    this.shuffle = shuffle;
    takeLane();
    if (lane != null) {
      shuffle.tellShare(task, lane);
    }
  }

  @Override
  public boolean next() throws IOException {
    if (current != null) {
      advance(current);
    }
    while (cursors.isEmpty() && lane != null) {
      lane.wave().endLane();
      takeLane();
    }
    current = cursors.poll();
    if (current == null) {
      return false;
    }
    key.reset(current.key(), current.key().length);
    return true;
  }

  @Override
  public DataInputBuffer getKey() {
    return key;
  }

  /** Fetches the {@link #block}, and gives an empty value in its place, which Hadoop would copy. */
  @Override
  public DataInputBuffer getValue() throws IOException {
    int length = Objects.requireNonNull(current).blockLength();
    block.setSize(0);
    block.setSize(length);
    current.readBlock(block.getBytes(), 0);
    progress.set(shuffle.countRead(length));
    value.reset(NO_BYTES, NO_BYTES.length);
    return value;
  }

  /** The same object holds one after another. */
  public BytesWritable block() {
    return block;
  }

  @Override
  public Progress getProgress() {
    return progress;
  }

  @Override
  public void close() {}

  private void takeLane() throws IOException {
    lane = shuffle.take();
    if (lane != null) {
      for (ShuffleLane.Segment segment : lane.segments()) {
        advance(new SegmentCursor(segment));
      }
    }
  }

  private void advance(SegmentCursor cursor) throws IOException {
    if (cursor.advance()) {
      cursors.add(cursor);
    }
  }
}
