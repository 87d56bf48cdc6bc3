package dev.partload.job.rows;

import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Children;
import dev.partload.table.value.Vectors;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Arrays, maps and structs: a count of entries, then the children of each in turn. */
final class NestedCodec extends ValueCodec {
  private final ValueCodec[] children;
  private final int fixedSizeOfChildren;

  NestedCodec(ColumnType type) {
    children =
        type.fields().stream().map(field -> ValueCodec.of(field.type())).toArray(ValueCodec[]::new);
    fixedSizeOfChildren = Arrays.stream(children).mapToInt(ValueCodec::fixedSize).sum();
  }

  @Override
  int fixedSize() {
    return RowBytes.LONGEST_LENGTH;
  }

  @Override
  void addExtraSizes(ColumnVector vector, int rows, int[] sizes) {
    if (vector instanceof StructColumnVector struct && struct.noNulls) {
      for (int i = 0; i < children.length; i++) {
        children[i].addExtraSizes(struct.fields[i], rows, sizes);
      }
      for (int row = 0; row < rows; row++) {
        sizes[row] += fixedSizeOfChildren;
      }
      return;
    }
    for (int row = 0; row < rows; row++) {
      sizes[row] += vector.isNull[row] ? 0 : extraSize(vector, row);
    }
  }

  @Override
  int extraSize(ColumnVector vector, int row) {
    int first = Children.first(vector, row);
    int end = first + Children.count(vector, row);
    int size = 0;
    for (int entry = first; entry < end; entry++) {
      for (int i = 0; i < children.length; i++) {
        size += children[i].size(Children.vector(vector, i), entry);
      }
    }
    return size;
  }

  @Override
  int put(ColumnVector vector, int row, byte[] bytes, int start) {
    int first = Children.first(vector, row);
    int count = Children.count(vector, row);
    int at = RowBytes.putLength(bytes, start, count);
    for (int entry = first; entry < first + count; entry++) {
      for (int i = 0; i < children.length; i++) {
        at = children[i].putNullable(Children.vector(vector, i), entry, bytes, at);
      }
    }
    return at;
  }

  @Override
  int get(ColumnVector vector, int row, byte[] bytes, int start) {
    int count = RowBytes.length(bytes, start);
    int first =
        vector instanceof MultiValuedColumnVector many
            ? Vectors.addChildren(many, row, count)
            : row;
    int at = RowBytes.afterLength(bytes, start);
    for (int entry = first; entry < first + count; entry++) {
      for (int i = 0; i < children.length; i++) {
        at = children[i].getNullable(Children.vector(vector, i), entry, bytes, at);
      }
    }
    return at;
  }

  /**
   * The fields of structs that are all there go a column at a time too, and give the same bytes.
   */
  @Override
  void putAll(ColumnVector vector, int rows, byte[] bytes, int[] positions) {
    if (!(vector instanceof StructColumnVector struct && struct.noNulls)) {
      super.putAll(vector, rows, bytes, positions);
      return;
    }
    for (int row = 0; row < rows; row++) {
      positions[row] = RowBytes.putLength(bytes, positions[row], 1);
    }
    for (int i = 0; i < children.length; i++) {
      children[i].putAll(struct.fields[i], rows, bytes, positions);
    }
  }

  @Override
  void getAll(ColumnVector vector, int rows, byte[] bytes, int[] positions) {
    if (!(vector instanceof StructColumnVector struct) || hasNull(rows, bytes, positions)) {
      super.getAll(vector, rows, bytes, positions);
      return;
    }
    for (int row = 0; row < rows; row++) {
      positions[row] = RowBytes.afterLength(bytes, positions[row]);
    }
    for (int i = 0; i < children.length; i++) {
      children[i].getAll(struct.fields[i], rows, bytes, positions);
    }
  }

  private static boolean hasNull(int rows, byte[] bytes, int[] positions) {
    for (int row = 0; row < rows; row++) {
      if (bytes[positions[row]] == 0) {
        return true;
      }
    }
    return false;
  }
}
