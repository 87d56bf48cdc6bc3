package dev.partload.format;

import dev.partload.table.value.Children;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Runs an encoder for each child of an array, a map or a struct. */
public final class ChildEncoders {
  private ChildEncoders() {}

  /** A length that the encoded children of none of these rows pass. */
  public static long maxLength(
      List<? extends ValueEncoder> encoders, ColumnVector parent, int from, int to) {
    long longest = 0;
    for (int row = from; row < to; row++) {
      long length = 0;
      int first = Children.first(parent, row);
      int end = parent.isNull[row] ? first : first + Children.count(parent, row);
      for (int entry = first; entry < end; entry++) {
        for (int i = 0; i < encoders.size(); i++) {
          length += encoders.get(i).maxLength(Children.vector(parent, i), entry, entry + 1);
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
    int first = Children.first(parent, row);
    for (int entry = first; entry < first + Children.count(parent, row); entry++) {
      for (int i = 0; i < encoders.size(); i++) {
        at = encoders.get(i).encode(Children.vector(parent, i), entry, out, at);
      }
    }
    return at;
  }
}
