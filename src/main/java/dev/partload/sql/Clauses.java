package dev.partload.sql;

import dev.partload.expr.Expr;
import dev.partload.expr.PartitionTerm;
import java.util.List;

/** The pieces of HiveQL that options take. */
public final class Clauses {
  private Clauses() {}

  public static Expr expression(String text) {
    Passage passage = Passage.ofOption(text);
    return passage.parse(
        parser -> new ExpressionReader(passage).read(parser.wholeExpression().expression()));
  }

  /** What stands between the brackets of a PARTITION clause. */
  public static List<PartitionTerm> partitionSpec(String text) {
    Passage passage = Passage.ofOption(text);
    return passage.parse(
        parser -> new ExpressionReader(passage).terms(parser.wholePartitionSpec().partitionTerm()));
  }
}
