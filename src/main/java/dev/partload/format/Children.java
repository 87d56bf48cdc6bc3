package dev.partload.format;

import java.util.List;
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

  /** A length that the encoded children of none of these rows pass. */
  public static long maxLength(
      List<? extends ValueEncoder> encoders, ColumnVector parent, int from, int to) {
    long longest = 0;
    for (int row = from; row < to; row++) {
      long length = 0;
      int first = first(parent, row);
      int end = parent.isNull[row] ? first : first + count(parent, row);
      for (int entry = first; entry < end; entry++) {
        for (int i = 0; i < encoders.size(); i++) {
          length += encoders.get(i).maxLength(vector(parent, i), entry, entry + 1);
        }
      }
      longest = Math.max(longest, length);
    }
    return longest;
  }

  /** Encodes a row's entries one after another, and returns their end. */
  public static int encode(
      List<? extends ValueEncoder> encoders, ColumnVector parent, int row, byte[] out, int start) {
    int at = start;
    int first = first(parent, row);
    for (int entry = first; entry < first + count(parent, row); entry++) {
      for (int i = 0; i < encoders.size(); i++) {
        at = encoders.get(i).encode(vector(parent, i), entry, out, at);
      }
    }
    return at;
  }
}
