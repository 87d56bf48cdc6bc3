package dev.partload.format.avro;

import dev.partload.format.ChildEncoders;
import dev.partload.format.Leb128;
import dev.partload.table.value.Children;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Encodes records, and arrays and maps as one run of entries and then an empty one. */
final class NestedEncoder extends FieldEncoder {
  private final List<FieldEncoder> children;

  NestedEncoder(Schema declared, List<FieldEncoder> children) {
    super(declared);
    this.children = children;
  }

  @Override
  long maxValueLength(ColumnVector vector, int from, int to) {
    return Leb128.MAX_LENGTH + ChildEncoders.maxLength(children, vector, from, to);
  }

  @Override
  int write(ColumnVector vector, int row, byte[] out, int start) {
    if (vector instanceof StructColumnVector) {
      return ChildEncoders.encode(children, vector, row, out, start);
    }
    int count = Children.count(vector, row);
    int at =
        count == 0
            ? start
            : ChildEncoders.encode(children, vector, row, out, varint(count, out, start));
    return varint(0, out, at);
  }
}
