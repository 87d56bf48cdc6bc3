package dev.partload.expr.function;

import dev.partload.expr.eval.BadValueException;
import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.Types;
import dev.partload.expr.eval.VectorEvaluator;
import dev.partload.io.BadInputException;
import dev.partload.table.type.ColumnType;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Adds, subtracts or multiplies integers in a load, where an overflow makes a bad row. */
final class ExactArithmetic extends VectorEvaluator {
  private final Arithmetic.Operator operator;

  ExactArithmetic(Arithmetic.Operator operator, ColumnType type, Evaluator left, Evaluator right) {
    super(type, List.of(left, right));
    this.operator = operator;
  }

  @Override
  public void compute(ColumnVector[] in, ColumnVector out, int size) {
    long[] left = longs(in[0]);
    long[] right = longs(in[1]);
    long[] result = longs(out);
    for (int row = 0; row < size; row++) {
      if (!out.isNull[row]) {
        result[row] = exact(left[row], right[row], row);
      }
    }
  }

  private long exact(long a, long b, int row) {
    long value;
    try {
      value =
          switch (operator) {
            case ADD -> Math.addExact(a, b);
            case SUBTRACT -> Math.subtractExact(a, b);
            default -> Math.multiplyExact(a, b);
          };
    } catch (ArithmeticException e) {
      throw overflow(a, b, row);
    }
    if (Types.wrap(value, type()) != value) {
      throw overflow(a, b, row);
    }
    return value;
  }

  private BadValueException overflow(long a, long b, int row) {
    String sign =
        switch (operator) {
          case ADD -> " + ";
          case SUBTRACT -> " - ";
          default -> " * ";
        };
    String wider = type().kind() == ColumnType.Kind.BIGINT ? "decimal(38,0)" : "bigint";
    return new BadValueException(
        row,
        new BadInputException(
            a
                + sign
                + b
                + " overflows the type "
                + type()
                + ". Cast an operand to "
                + wider
                + "."));
  }
}
