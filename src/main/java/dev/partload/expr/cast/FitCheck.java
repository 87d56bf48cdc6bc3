package dev.partload.expr.cast;

import dev.partload.expr.eval.BadValueException;
import dev.partload.expr.eval.Evaluator;
import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Children;
import dev.partload.table.value.Utf8;
import dev.partload.table.value.ValueText;
import dev.partload.table.value.Values;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Passes its operand on, and gives up on a row that a cast would wrap around, clamp or cut. */
public final class FitCheck extends Evaluator {
  private final Evaluator operand;
  private final ColumnType target;
  private final String column;

  public FitCheck(Evaluator operand, ColumnType target, String column) {
    super(operand.type());
    this.operand = operand;
    this.target = target;
    this.column = column;
  }

  /** Whether some value of the one type, or a member of one, is too large or long for the other. */
  public static boolean isNeeded(ColumnType from, ColumnType to) {
    if (from.equals(to) || from.kind() == ColumnType.Kind.VOID) {
      return false;
    }
    if (from.isNested() || to.isNested()) {
      return from.kind() == to.kind()
          && from.fields().size() == to.fields().size()
          && IntStream.range(0, to.fields().size())
              .anyMatch(i -> isNeeded(from.child(i), to.child(i)));
    }
    return switch (to.kind()) {
      case CHAR, VARCHAR -> true;
      case FLOAT -> from.isFloating();
      case TINYINT, SMALLINT, INT, BIGINT ->
          from.isFloating() || (from.isInteger() && from.maxInteger() > to.maxInteger());
      default -> false;
    };
  }

  @Override
  public ColumnVector evaluate(VectorizedRowBatch batch) {
    ColumnVector values = operand.evaluate(batch);
    int row = firstMisfit(values, type(), target, 0, batch.size);
    if (row >= 0) {
      Object value = Objects.requireNonNull(Values.get(values, type(), row));
      throw new BadValueException(
          row,
          new BadInputException(
              "the column "
                  + Messages.printable(column + " " + target)
                  + " cannot hold "
                  + Messages.quote(ValueText.of(value, type()))
                  + ". Mend the value, or round or cast it in the expression."));
    }
    return values;
  }

  /** Gives -1 if all these rows fit. */
  private static int firstMisfit(
      ColumnVector values, ColumnType from, ColumnType to, int start, int end) {
    if (isNeeded(from, to)) {
      for (int row = start; row < end; row++) {
        if ((values.noNulls || !values.isNull[row]) && !fits(values, from, to, row)) {
          return row;
        }
      }
    }
    return -1;
  }

  private static boolean fits(ColumnVector values, ColumnType from, ColumnType to, int row) {
    if (from.isNested()) {
      return membersFit(values, from, to, row);
    }
    if (to.isText()) {
      return length(values, from, row, to.precision()) <= to.precision();
    }
    if (values instanceof LongColumnVector integers) {
      return integers.vector[row] <= to.maxInteger() && integers.vector[row] >= ~to.maxInteger();
    }
    double value = ((DoubleColumnVector) values).vector[row];
    if (to.isFloating()) {
      return Float.isFinite((float) value) || !Double.isFinite(value);
    }
    // Its fraction goes, as in Hive.
    double limit = to.maxInteger() + 1.0;
    return value < limit && Math.ceil(value) >= -limit;
  }

  private static boolean membersFit(ColumnVector values, ColumnType from, ColumnType to, int row) {
    int start = Children.first(values, row);
    int end = start + Children.count(values, row);
    for (int i = 0; i < from.fields().size(); i++) {
      if (firstMisfit(Children.vector(values, i), from.child(i), to.child(i), start, end) >= 0) {
        return false;
      }
    }
    return true;
  }

  /** Without the spaces at its end. It is exact only beyond this many characters. */
  private static int length(ColumnVector values, ColumnType from, int row, int enough) {
    if (!(values instanceof BytesColumnVector texts)) {
      return ValueText.of(Objects.requireNonNull(Values.get(values, from, row)), from).length();
    }
    if (texts.length[row] <= enough) {
      return texts.length[row];
    }
    int end = texts.start[row] + texts.length[row];
    while (end > texts.start[row] && texts.vector[row][end - 1] == ' ') {
      end--;
    }
    return Utf8.characters(texts.vector[row], texts.start[row], end);
  }
}
