package dev.partload.expr;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.Column;
import java.util.List;

/** Gives an expression its types, and works out once whatever reads no column. */
final class Compiler {
  private final List<Column> input;

  Compiler(List<Column> input, ExprContext context) {
    this.input = input;
  }

  Evaluator compile(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return new Constant(literal.value(), literal.type());
    }
    if (expr instanceof Expr.ColumnRef column) {
      int position = Column.indexOf(input, column.name());
      if (position < 0) {
        throw new UsageException("There is no column " + Messages.quote(column.name()) + ".");
      }
      return new InputColumn(position, input.get(position).type());
    }
    if (expr instanceof Expr.Cast cast && compile(cast.operand()).type().equals(cast.type())) {
      return compile(cast.operand());
    }
    throw new UsageException("Cannot evaluate " + expr + ".");
  }
}
