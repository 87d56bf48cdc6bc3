package dev.partload.expr.function;

import dev.partload.expr.cast.Casts;
import dev.partload.expr.eval.BoxedFunction;
import dev.partload.expr.eval.Constant;
import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.Types;
import dev.partload.io.UsageException;
import dev.partload.table.type.ColumnType;
import dev.partload.table.type.ColumnType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Chooses the result type of an arithmetic operator, and the code that works it out. */
public final class Arithmetic {
  enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    POSITIVE_REMAINDER,
    BIT_AND,
    BIT_OR,
    BIT_XOR
  }

  private Arithmetic() {}

  public static Evaluator compile(CallArguments args) {
    return switch (args.function()) {
      case "+" -> addOrSubtract(Operator.ADD, args);
      case "-" -> addOrSubtract(Operator.SUBTRACT, args);
      case "*" -> binary(Operator.MULTIPLY, args);
      case "/" -> binary(Operator.DIVIDE, args);
      case "%", "mod" -> binary(Operator.REMAINDER, args);
      case "pmod" -> binary(Operator.POSITIVE_REMAINDER, args);
      case "&" -> bitwise(Operator.BIT_AND, args);
      case "|" -> bitwise(Operator.BIT_OR, args);
      case "^" -> bitwise(Operator.BIT_XOR, args);
      case "div" -> wholeDivision(args);
      case "~" -> new LongArithmetic(Operator.BIT_XOR, args.type(0), args.integer(0), minusOne());
      case "negative" -> negative(args.expect(1, 1).number(0));
      default -> args.expect(1, 1).number(0);
    };
  }

  private static Evaluator addOrSubtract(Operator operator, CallArguments args) {
    return args.type(0).kind() == Kind.DATE && args.type(1).isInteger()
        ? new LongArithmetic(operator, ColumnType.DATE, args.get(0), args.get(1))
        : binary(operator, args);
  }

  private static Evaluator binary(Operator operator, CallArguments args) {
    Evaluator left = args.expect(2, 2).number(0);
    Evaluator right = args.number(1);
    ColumnType type = Types.common(left.type(), right.type());
    if (type.kind() == Kind.DECIMAL && !args.isVoid(0) && !args.isVoid(1)) {
      return decimal(operator, asDecimal(left, right), asDecimal(right, left));
    }
    if (operator == Operator.DIVIDE || type.kind() == Kind.DECIMAL) {
      type = ColumnType.DOUBLE;
    }
    boolean mayOverflow =
        operator == Operator.ADD || operator == Operator.SUBTRACT || operator == Operator.MULTIPLY;
    if (mayOverflow && type.isInteger() && args.context().isLoad()) {
      return new ExactArithmetic(operator, type, left, right);
    }
    return type.isFloating()
        ? new DoubleArithmetic(operator, type, Casts.to(left, type), Casts.to(right, type))
        : new LongArithmetic(operator, type, left, right);
  }

  private static Evaluator bitwise(Operator operator, CallArguments args) {
    return new LongArithmetic(operator, Types.common(args.all()), args.integer(0), args.integer(1));
  }

  private static Evaluator wholeDivision(CallArguments args) {
    Evaluator divisor = args.integer(1);
    if (divisor instanceof Constant constant
        && constant.value() instanceof Long value
        && value == 0) {
      throw new UsageException("the divisor is zero.");
    }
    return new LongArithmetic(Operator.DIVIDE, ColumnType.BIGINT, args.integer(0), divisor);
  }

  private static Evaluator negative(Evaluator operand) {
    ColumnType type = operand.type();
    if (type.isFloating()) {
      return new DoubleArithmetic(Operator.MULTIPLY, type, operand, Casts.to(minusOne(), type));
    }
    return type.kind() == Kind.DECIMAL && !type.isShortDecimal()
        ? BoxedFunction.of(type, List.of(operand), row -> row.decimal(0).negate())
        : new LongArithmetic(Operator.MULTIPLY, type, operand, minusOne());
  }

  private static Evaluator minusOne() {
    return new Constant(-1L, ColumnType.BIGINT);
  }

  /** Beside a column, Hive counts only the digits that an integer constant has. */
  private static Evaluator asDecimal(Evaluator operand, Evaluator other) {
    if (!operand.type().isInteger()) {
      return operand;
    }
    if (operand instanceof Constant constant
        && constant.value() instanceof Long value
        && !(other instanceof Constant)) {
      return Casts.to(operand, Types.decimalFor(BigDecimal.valueOf(value)));
    }
    return Casts.to(operand, ColumnType.decimal(Types.wholeDigits(operand.type()), 0));
  }

  private static Evaluator decimal(Operator operator, Evaluator left, Evaluator right) {
    ColumnType type = decimalResult(operator, left.type(), right.type());
    if (type.isShortDecimal() && operator == Operator.MULTIPLY) {
      return new LongArithmetic(operator, type, left, right);
    }
    if (type.isShortDecimal() && (operator == Operator.ADD || operator == Operator.SUBTRACT)) {
      return new LongArithmetic(operator, type, Casts.to(left, type), Casts.to(right, type));
    }
    return BoxedFunction.of(
        type,
        List.of(left, right),
        row -> {
          BigDecimal a = row.decimal(0);
          BigDecimal b = row.decimal(1);
          return switch (operator) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> b.signum() == 0 ? null : a.divide(b, type.scale(), RoundingMode.HALF_UP);
            case REMAINDER -> b.signum() == 0 ? null : a.remainder(b);
            default -> b.signum() == 0 ? null : a.remainder(b).add(b).remainder(b);
          };
        });
  }

  private static ColumnType decimalResult(Operator operator, ColumnType a, ColumnType b) {
    int wholeA = Types.wholeDigits(a);
    int wholeB = Types.wholeDigits(b);
    int scale = Math.max(a.scale(), b.scale());
    return switch (operator) {
      case ADD, SUBTRACT -> Types.boundedDecimal(Math.max(wholeA, wholeB) + 1, scale);
      case MULTIPLY -> Types.boundedDecimal(wholeA + wholeB + 1, a.scale() + b.scale());
      case DIVIDE ->
          Types.boundedDecimal(wholeA + b.scale(), Math.max(6, a.scale() + b.precision() + 1));
      case REMAINDER -> Types.boundedDecimal(Math.min(wholeA, wholeB), scale);
      default -> Types.common(a, b);
    };
  }
}
