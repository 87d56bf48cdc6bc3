package dev.partload.format.text;

import dev.partload.format.ValueEncoder;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Prints a value or the null marker, and then the separator that follows it. */
abstract class FieldPrinter extends ValueEncoder {
  /** What a printer needs to know of its surroundings. */
  record Place(byte[] nullMarker, byte separator) {}

  private final byte[] nullMarker;
  private final byte separator;

  FieldPrinter(Place place) {
    nullMarker = place.nullMarker;
    separator = place.separator;
  }

  /** A length that none of these values passes. */
  abstract long maxTextLength(ColumnVector vector, int from, int to);

  /** Prints a value that is not null, and returns its end. */
  abstract int print(ColumnVector vector, int row, byte[] out, int at);

  @Override
  public final long maxLength(ColumnVector vector, int from, int to) {
    return Math.max(nullMarker.length, maxTextLength(vector, from, to)) + 1;
  }

  @Override
  public final int encode(ColumnVector vector, int row, byte[] out, int at) {
    return separate(out, vector.isNull[row] ? printNull(out, at) : print(vector, row, out, at));
  }

  final int printNull(byte[] out, int at) {
    System.arraycopy(nullMarker, 0, out, at, nullMarker.length);
    return at + nullMarker.length;
  }

  final int separate(byte[] out, int at) {
    out[at] = separator;
    return at + 1;
  }
}
