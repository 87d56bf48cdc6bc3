package dev.partload.table;

import java.io.Serializable;

/** Hive's four basic statistics, of a file, a partition or a table. */
public record Statistics(long numFiles, long numRows, long totalSize, long rawDataSize)
    implements Serializable {
  public static final Statistics NONE = new Statistics(0, 0, 0, 0);

  public Statistics plus(Statistics other) {
    return new Statistics(
        numFiles + other.numFiles,
        numRows + other.numRows,
        totalSize + other.totalSize,
        rawDataSize + other.rawDataSize);
  }
}
