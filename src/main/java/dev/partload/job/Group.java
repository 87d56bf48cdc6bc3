package dev.partload.job;

/** One partition, or one bucket of it, as a mapper sees it. */
final class Group {
  /** In place of a group's number, for a row that goes nowhere. */
  static final int NONE = -1;

  final String partition;
  final byte[] keyName;
  final int bucket;
  int blocksEmitted;

  Group(String partition, int bucket) {
    this.partition = partition;
    this.keyName = ShuffleKey.name(partition);
    this.bucket = bucket;
  }
}
