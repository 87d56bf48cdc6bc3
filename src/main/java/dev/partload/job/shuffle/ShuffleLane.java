package dev.partload.job.shuffle;

import java.util.ArrayList;
import java.util.List;

/** The blocks that the partitioner has given one number. One reducer takes them all. */
final class ShuffleLane {
  /** A sorted run of keys, each with the place of its block in the same spill. */
  record Segment(Spill spill, long offset, int length) {}

  private final SpillGroup wave;
  private final List<Segment> segments = new ArrayList<>();
  private long blockBytes;

  ShuffleLane(SpillGroup wave) {
    this.wave = wave;
  }

  SpillGroup wave() {
    return wave;
  }

  List<Segment> segments() {
    return segments;
  }

  long blockBytes() {
    return blockBytes;
  }

  void add(Segment segment, long bytes) {
    segments.add(segment);
    blockBytes += bytes;
  }
}
