package dev.partload.job.shuffle;

import java.io.IOException;
import java.util.Objects;
import java.util.PriorityQueue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;
import org.jspecify.annotations.Nullable;

/** The reducers' end of the local shuffle: merges the segments, and fetches each key's block. */
public final class BlockMerger implements RawKeyValueIterator {
  private static final byte[] NO_BYTES = new byte[Integer.BYTES];

  private final PriorityQueue<SegmentCursor> cursors = new PriorityQueue<>();
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private final Progress progress = new Progress();
  private final LocalShuffle shuffle;
  private final int reducer;
  private final long bytesInAll;
  private final BytesWritable block = new BytesWritable();
  private @Nullable SegmentCursor current;
  private long bytesRead;

  public BlockMerger(LocalShuffle shuffle, int reducer) throws IOException {
    this.shuffle = shuffle;
    this.reducer = reducer;
    bytesInAll = shuffle.blockBytes(reducer);
    for (LocalShuffle.Segment segment : shuffle.segments(reducer)) {
      advance(new SegmentCursor(segment));
    }
  }

  @Override
  public boolean next() throws IOException {
    if (current != null) {
      advance(current);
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
    bytesRead += length;
    progress.set((float) bytesRead / bytesInAll);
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
  public void close() {
    shuffle.wave(reducer).removeReader(reducer);
  }

  private void advance(SegmentCursor cursor) throws IOException {
    if (cursor.advance()) {
      cursors.add(cursor);
    }
  }
}
