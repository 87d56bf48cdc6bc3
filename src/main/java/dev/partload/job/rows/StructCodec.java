package dev.partload.job.rows;

import dev.partload.table.ColumnType;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Structs, as a collection of one entry whose fields lie in the struct's own row. */
final class StructCodec extends NestedCodec {
  StructCodec(ColumnType type) {
    super(type);
  }

  @Override
  ColumnVector child(ColumnVector vector, int index) {
    return ((StructColumnVector) vector).fields[index];
  }

  @Override
  int extraSize(ColumnVector vector, int row) {
    return sizeOfChildren(vector, row, 1);
  }

  @Override
  int put(ColumnVector vector, int row, byte[] bytes, int at) {
    return putChildren(vector, row, 1, bytes, at);
  }

  @Override
  int get(ColumnVector vector, int row, byte[] bytes, int at) {
    return getChildren(vector, row, bytes, at);
  }
}
