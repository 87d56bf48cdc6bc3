package dev.partload.format.text;

import dev.partload.format.ChildEncoders;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Prints arrays, maps and structs. */
final class NestedPrinter extends FieldPrinter {
  private final List<FieldPrinter> children;

  NestedPrinter(Place place, List<FieldPrinter> children) {
    super(place);
    this.children = children;
  }

  @Override
  long maxTextLength(ColumnVector vector, int from, int to) {
    return ChildEncoders.maxLength(children, vector, from, to);
  }

  @Override
  int print(ColumnVector vector, int row, byte[] out, int at) {
    // The last child's separator is taken back.
    return Math.max(at, ChildEncoders.encode(children, vector, row, out, at) - 1);
  }
}
