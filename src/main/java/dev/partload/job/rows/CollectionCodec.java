package dev.partload.job.rows;

import dev.partload.table.ColumnType;
import dev.partload.table.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;

/** Arrays and maps: a count, then the elements, or keys and values in turn. */
final class CollectionCodec extends NestedCodec {
  CollectionCodec(ColumnType type) {
    super(type);
  }

  @Override
  ColumnVector child(ColumnVector vector, int index) {
    if (vector instanceof MapColumnVector map) {
      return index == 0 ? map.keys : map.values;
    }
    return ((ListColumnVector) vector).child;
  }

  @Override
  int extraSize(ColumnVector vector, int row) {
    MultiValuedColumnVector collections = (MultiValuedColumnVector) vector;
    return sizeOfChildren(vector, collections.offsets[row], collections.lengths[row]);
  }

  @Override
  int put(ColumnVector vector, int row, byte[] bytes, int at) {
    MultiValuedColumnVector collections = (MultiValuedColumnVector) vector;
    return putChildren(vector, collections.offsets[row], collections.lengths[row], bytes, at);
  }

  @Override
  int get(ColumnVector vector, int row, byte[] bytes, int at) {
    int first =
        Vectors.addChildren((MultiValuedColumnVector) vector, row, RowBytes.length(bytes, at));
    return getChildren(vector, first, bytes, at);
  }
}
