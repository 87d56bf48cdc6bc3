package dev.partload.expr.function;

import dev.partload.expr.eval.Evaluator;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** One field of a struct. While no struct is NULL, that is the field's own vector. */
final class StructField extends Evaluator {
  private final Evaluator structs;
  private final int index;

  StructField(Evaluator structs, int index) {
    super(structs.type().child(index));
    this.structs = structs;
    this.index = index;
  }

  @Override
  public ColumnVector evaluate(VectorizedRowBatch batch) {
    StructColumnVector parents = (StructColumnVector) structs.evaluate(batch);
    ColumnVector values = parents.fields[index];
    if (parents.noNulls) {
      return values;
    }
    ColumnVector masked = Vectors.create(type(), Math.max(1, batch.size));
    for (int row = 0; row < batch.size; row++) {
      Values.set(masked, type(), row, parents.isNull[row] ? null : Values.get(values, type(), row));
    }
    return masked;
  }
}
