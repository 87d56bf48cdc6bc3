package dev.partload.expr;

import dev.partload.expr.cast.Casts;
import dev.partload.expr.eval.Constant;
import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.ExprContext;
import dev.partload.expr.eval.InputColumn;
import dev.partload.expr.eval.TimeSpellings;
import dev.partload.expr.eval.Types;
import dev.partload.expr.function.CallArguments;
import dev.partload.expr.function.CollectionFunctions;
import dev.partload.expr.tree.Expr;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives an expression its types, and works out once whatever reads no column. */
public final class Compiler {
  private final List<Column> input;
  private final ExprContext context;

  private Compiler(List<Column> input, ExprContext context) {
    this.input = input;
    this.context = context;
  }

  /** Throws a UsageException for a wrong name or type. */
  public static Evaluator compile(Expr expr, List<Column> input, ExprContext context) {
    return new Compiler(input, context).compile(expr);
  }

  /** The value of an expression that reads no column. */
  public static @Nullable Object valueOf(Expr expr, ExprContext context) {
    return Constant.of(compile(expr, List.of(), context)).value();
  }

  private Evaluator compile(Expr expr) {
    Evaluator evaluator = typed(expr);
    TimeSpellings spellings = context.timeSpellings();
    if (spellings != null) {
      boolean isOurText = evaluator instanceof Constant || writesTimes(expr);
      evaluator.spellTimesAs(isOurText ? spellings.withIso() : spellings);
    }
    return evaluator;
  }

  private static boolean writesTimes(Expr expr) {
    return expr instanceof Expr.Call call && Functions.isOfDates(call.function());
  }

  private Evaluator typed(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return new Constant(literal.value(), literal.type());
    }
    if (expr instanceof Expr.ColumnRef column) {
      return column(column.name());
    }
    List<Evaluator> operands = new ArrayList<>();
    boolean constant = true;
    for (Expr operand : expr.operands()) {
      Evaluator compiled = compile(operand);
      operands.add(compiled);
      constant &= compiled instanceof Constant;
    }
    try {
      Evaluator evaluator = apply(expr, operands);
      if (evaluator.type().isNested()) {
        Types.checkNesting(evaluator.type(), 0);
      }
      return constant ? Constant.of(evaluator) : evaluator;
    } catch (UsageException e) {
      throw new UsageException(
          "In " + Messages.printable(expr.toString()) + ": " + e.getMessage(), e);
    }
  }

  private Evaluator apply(Expr expr, List<Evaluator> operands) {
    if (expr instanceof Expr.Cast cast) {
      return Casts.to(operands.get(0), cast.type(), context.zone());
    }
    if (expr instanceof Expr.Field field) {
      return CollectionFunctions.field(operands.get(0), field.name());
    }
    Expr.Call call = (Expr.Call) expr;
    if (!call.function().equals(Expr.TRANSFORM) && !call.function().equals(Expr.EXACT)) {
      operands.replaceAll(this::onWallClock);
    }
    return Functions.compile(new CallArguments(call, operands, context));
  }

  /** Functions know no instants, and see each as the time that it is in the zone. */
  private Evaluator onWallClock(Evaluator operand) {
    return operand.type().isInstant()
        ? Casts.to(operand, ColumnType.TIMESTAMP, context.zone())
        : operand;
  }

  private Evaluator column(String name) {
    int position = Column.indexOf(input, name);
    if (position >= 0) {
      return new InputColumn(position, input.get(position).type());
    }
    List<String> names = Column.shownNames(input);
    throw new UsageException(
        "There is no column "
            + Messages.quote(name)
            + "."
            + Messages.didYouMean(name, names)
            + (names.isEmpty()
                ? " Put a string in quotes."
                : " The columns are " + Messages.printable(String.join(", ", names)) + "."));
  }
}
