package dev.partload.job.shuffle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.PriorityQueue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.util.Progress;

/** The reducers' end of the local shuffle: merges the segments, and fetches each key's block. */
@SuppressWarnings("NullAway.Init")
public final class BlockMerger
    implements ShuffleConsumerPlugin<BytesWritable, BytesWritable>, RawKeyValueIterator {
  private final PriorityQueue<SegmentCursor> cursors = new PriorityQueue<>();
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private final Progress progress = new Progress();
  private Context<BytesWritable, BytesWritable> context;
  private ByteBuffer block = ByteBuffer.allocate(0);
  private long bytesInAll;
  private long bytesRead;

  @Override
  public void init(Context<BytesWritable, BytesWritable> context) {
    this.context = context;
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    LocalShuffle shuffle = LocalShuffle.of(context.getJobConf());
    bytesInAll = shuffle.blockBytes(reducer());
    for (LocalShuffle.Segment segment : shuffle.segments(reducer())) {
      advance(new SegmentCursor(segment));
    }
    context.getCopyPhase().complete();
    return this;
  }

  @Override
  public boolean next() throws IOException {
    SegmentCursor least = cursors.poll();
    if (least == null) {
      return false;
    }
    int size = Integer.BYTES + least.blockLength();
    if (block.capacity() < size) {
      block = ByteBuffer.allocate(size + size / 8);
    }
    least.readBlock(block.putInt(0, least.blockLength()).array(), Integer.BYTES);
    key.reset(least.key(), least.key().length);
    value.reset(block.array(), size);
    bytesRead += least.blockLength();
    progress.set((float) bytesRead / bytesInAll);
    advance(least);
    return true;
  }

  @Override
  public DataInputBuffer getKey() {
    return key;
  }

  @Override
  public DataInputBuffer getValue() {
    return value;
  }

  @Override
  public Progress getProgress() {
    return progress;
  }

  @Override
  public void close() {
    LocalShuffle.of(context.getJobConf()).wave(reducer()).removeReader(reducer());
  }

  private int reducer() {
    return context.getReduceId().getTaskID().getId();
  }

  private void advance(SegmentCursor cursor) throws IOException {
    if (cursor.advance()) {
      cursors.add(cursor);
    }
  }
}
