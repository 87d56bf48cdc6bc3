package dev.partload.job;

import dev.partload.table.ByteBuilder;

/** One mapper's rows of one partition, or of one bucket of it. */
final class Group {
  final String partition;
  final byte[] keyName;
  final int bucket;

  /** The rows that are not yet emitted. */
  ByteBuilder block = new ByteBuilder(0);

  int blocksEmitted;
  long rows;

  Group(String partition, int bucket) {
    this.partition = partition;
    this.keyName = ShuffleKey.name(partition);
    this.bucket = bucket;
  }
}
