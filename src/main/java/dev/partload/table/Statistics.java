package dev.partload.table;

import java.io.Serializable;

/** Hive's four basic statistics, of a file, a partition or a table. */
public record Statistics(long numFiles, long numRows, long totalSize, long rawDataSize)
    implements Serializable {
  public static final Statistics NONE = new Statistics(0, 0, 0, 0);

  /** A figure below 0 is not known, and then neither is its sum. */
  public static Statistics sum(Statistics a, Statistics b) {
    return new Statistics(
        sum(a.numFiles(), b.numFiles()),
        sum(a.numRows(), b.numRows()),
        sum(a.totalSize(), b.totalSize()),
        sum(a.rawDataSize(), b.rawDataSize()));
  }

  private static long sum(long a, long b) {
    return a < 0 || b < 0 ? -1 : a + b;
  }
}
