package dev.partload.job.shuffle;

import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** What the mappers of one local job leave for its reducers. Keys and values are BytesWritable. */
public final class LocalShuffle implements Closeable {
  private static final String SHARE = "partload.internal.share";

  /** Each mapper has a buffer for each wave. */
  private static final int MOST_WAVES = 8;

  /** To stay well within a limit of 256 open files. */
  private static final int MOST_FILES = 64;

  /** A sorted run of one reducer's keys, each with the place of its block in the same spill. */
  record Segment(Spill spill, long offset, int length, long blockBytes) {}

  private final List<SpillGroup> waves = new ArrayList<>();
  private final List<List<Segment>> segments = new ArrayList<>();

  /**
   * @param folder for its scratch files alone
   * @param slots the tasks that run at once
   * @param memoryBytes how much of it may stay in memory
   */
  public LocalShuffle(Path folder, int reducers, int slots, long memoryBytes) {
    int count = Math.max(1, Math.min(MOST_WAVES, Math.min(reducers, MOST_FILES) / slots));
    for (int i = 0; i < count; i++) {
      waves.add(new SpillGroup(folder, i, memoryBytes));
    }
    for (int i = 0; i < reducers; i++) {
      segments.add(new ArrayList<>());
    }
    for (int i = 0; i < reducers; i++) {
      wave(i).addReader(i);
    }
  }

  /** A reducer's part of all the blocks, from 0 to 1, or 0 if the job uses Hadoop's own shuffle. */
  public static double share(Configuration reduceTask) {
    return reduceTask.getDouble(SHARE, 0);
  }

  /** Sets what {@link #share} finds. */
  public synchronized void tellShare(Configuration reduceTask, int reducer) {
    double total = 1;
    for (int i = 0; i < segments.size(); i++) {
      total += blockBytes(i);
    }
    reduceTask.setDouble(SHARE, blockBytes(reducer) / total);
  }

  int reducers() {
    return segments.size();
  }

  /** The local runner starts reducers in the order of their numbers. */
  SpillGroup wave(int reducer) {
    return waves.get(reducer * waves.size() / segments.size());
  }

  synchronized void add(int reducer, Segment segment) {
    segments.get(reducer).add(segment);
  }

  synchronized List<Segment> segments(int reducer) {
    return List.copyOf(segments.get(reducer));
  }

  synchronized long blockBytes(int reducer) {
    long bytes = 0;
    for (Segment segment : segments.get(reducer)) {
      bytes += segment.blockBytes();
    }
    return bytes;
  }

  @Override
  public synchronized void close() {

    waves.forEach(SpillGroup::free);
  }
}
