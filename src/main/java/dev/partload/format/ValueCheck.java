package dev.partload.format;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Finds the values of one column that a format cannot store as they are. */
public interface ValueCheck {
  /** Takes a row that cannot be stored, with the cause and the way out. */
  interface Refusals {
    void refuse(int row, String reason);
  }

  /** The column's position in the layout. */
  int column();

  void check(ColumnVector values, int rows, Refusals refusals);
}
