package dev.partload.table.value;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/** Takes its 16 KB buffer only once a value is copied in: a table may have thousands of these. */
class LazyBytes extends BytesColumnVector {
  LazyBytes(int capacity) {
    super(capacity);
  }

  @Override
  public void initBuffer(int estimatedValueSize) {
    if (bufferSize() > 0) {
      super.initBuffer(estimatedValueSize);
    }
  }

  @Override
  public void ensureValPreallocated(int length) {
    if (bufferSize() == 0) {
      super.initBuffer(0);
    }
    super.ensureValPreallocated(length);
  }
}
