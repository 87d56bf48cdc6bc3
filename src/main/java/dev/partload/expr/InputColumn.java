package dev.partload.expr;

import dev.partload.table.ColumnType;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** A column of the batch, as it is. */
final class InputColumn extends Evaluator {
  private final int position;

  InputColumn(int position, ColumnType type) {
    super(type);
    this.position = position;
  }

  @Override
  public ColumnVector evaluate(VectorizedRowBatch batch) {
    return batch.cols[position];
  }
}
