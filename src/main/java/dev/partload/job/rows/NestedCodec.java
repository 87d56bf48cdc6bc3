package dev.partload.job.rows;

import dev.partload.table.ColumnType;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** What arrays, maps and structs share: a codec for each child vector. */
abstract class NestedCodec extends ValueCodec {
  private final ValueCodec[] children;

  NestedCodec(ColumnType type) {
    children =
        type.fields().stream().map(field -> ValueCodec.of(field.type())).toArray(ValueCodec[]::new);
  }

  abstract ColumnVector child(ColumnVector vector, int index);

  @Override
  final int fixedSize() {
    return RowBytes.LONGEST_LENGTH;
  }

  @Override
  final void addExtraSizes(ColumnVector vector, int rows, int[] sizes) {
    for (int row = 0; row < rows; row++) {
      sizes[row] += vector.isNull[row] ? 0 : extraSize(vector, row);
    }
  }

  final int sizeOfChildren(ColumnVector vector, long first, long count) {
    int size = 0;
    for (int entry = (int) first; entry < first + count; entry++) {
      for (int i = 0; i < children.length; i++) {
        size += children[i].size(child(vector, i), entry);
      }
    }
    return size;
  }

  final int putChildren(ColumnVector vector, long first, long count, byte[] bytes, int start) {
    int at = RowBytes.putLength(bytes, start, (int) count);
    for (int entry = (int) first; entry < first + count; entry++) {
      for (int i = 0; i < children.length; i++) {
        at = children[i].putNullable(child(vector, i), entry, bytes, at);
      }
    }
    return at;
  }

  final int getChildren(ColumnVector vector, int first, byte[] bytes, int start) {
    int end = first + RowBytes.length(bytes, start);
    int at = RowBytes.afterLength(bytes, start);
    for (int entry = first; entry < end; entry++) {
      for (int i = 0; i < children.length; i++) {
        at = children[i].getNullable(child(vector, i), entry, bytes, at);
      }
    }
    return at;
  }
}
