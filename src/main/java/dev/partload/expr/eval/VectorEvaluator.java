package dev.partload.expr.eval;

import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Vectors;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * An evaluator that fills a vector of its own from those of its operands.
 *
 * <p>Every operand is worked out for every row, also the branches of a CASE that are not taken. So
 * a value that has no result gives NULL. Only one that passes a limit, overflows in a load, or is a
 * broken pattern, throws a {@link BadValueException}.
 */
public abstract class VectorEvaluator extends Evaluator {
  private final List<Evaluator> operands;
  private final ColumnVector[] inputs;
  private @Nullable ColumnVector result;

  public VectorEvaluator(ColumnType type, List<Evaluator> operands) {
    super(type);
    this.operands = operands;
    this.inputs = new ColumnVector[operands.size()];
  }

  /** Fills the first {@code size} rows of {@code out}, apart from those already marked null. */
  public abstract void compute(ColumnVector[] in, ColumnVector out, int size);

  /** Whether a row is NULL as soon as one of its operands is. */
  public boolean isStrict() {
    return true;
  }

  public final ColumnType operandType(int index) {
    return operands.get(index).type();
  }

  @Override
  public final ColumnVector evaluate(VectorizedRowBatch batch) {
    ColumnVector out = result;
    if (out == null || out.isNull.length < batch.size) {
      out = Vectors.create(type(), Math.max(batch.size, batch.getMaxSize()));
      result = out;
    } else {
      out.reset();
    }
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = operands.get(i).evaluate(batch);
      if (!inputs[i].noNulls && isStrict()) {
        copyNulls(inputs[i], out, batch.size);
      }
    }
    compute(inputs, out, batch.size);
    return out;
  }

  public static long[] longs(ColumnVector vector) {
    return ((LongColumnVector) vector).vector;
  }

  public static double[] doubles(ColumnVector vector) {
    return ((DoubleColumnVector) vector).vector;
  }

  private static void copyNulls(ColumnVector from, ColumnVector to, int size) {
    to.noNulls = false;
    for (int row = 0; row < size; row++) {
      to.isNull[row] |= from.isNull[row];
    }
  }
}
