package dev.partload.table.value;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/**
 * Sees arrays, maps and structs alike: a value is a run of entries in some child vectors. A struct
 * has one entry, at its own row.
 */
public final class Children {
  private Children() {}

  /** An array's elements (0), a map's keys (0) or values (1), or a struct's field. */
  public static ColumnVector vector(ColumnVector parent, int child) {
    if (parent instanceof MapColumnVector map) {
      return child == 0 ? map.keys : map.values;
    }
    return parent instanceof ListColumnVector list
        ? list.child
        : ((StructColumnVector) parent).fields[child];
  }

  public static int first(ColumnVector parent, int row) {
    return parent instanceof MultiValuedColumnVector many ? (int) many.offsets[row] : row;
  }

  public static int count(ColumnVector parent, int row) {
    return parent instanceof MultiValuedColumnVector many ? (int) many.lengths[row] : 1;
  }

  /** A vector with the same nulls and runs of entries, over other children. */
  public static ColumnVector replaced(ColumnVector parent, ColumnVector[] children) {
    ColumnVector result;
    if (parent instanceof MultiValuedColumnVector many) {
      MultiValuedColumnVector copy =
          parent instanceof MapColumnVector
              ? new MapColumnVector(0, children[0], children[1])
              : new ListColumnVector(0, children[0]);
      copy.offsets = many.offsets;
      copy.lengths = many.lengths;
      copy.childCount = many.childCount;
      result = copy;
    } else {
      result = new StructColumnVector(0, children);
    }
    result.isNull = parent.isNull;
    result.noNulls = parent.noNulls;
    return result;
  }
}
