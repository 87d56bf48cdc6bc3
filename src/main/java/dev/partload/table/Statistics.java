package dev.partload.table;

import java.io.Serializable;

/** Hive's four basic statistics, of a file, a partition or a table. */
public record Statistics(long numFiles, long numRows, long totalSize, long rawDataSize)
    implements Serializable {
  public static final Statistics NONE = new Statistics(0, 0, 0, 0);
}
