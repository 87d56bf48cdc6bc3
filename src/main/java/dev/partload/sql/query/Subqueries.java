package dev.partload.sql.query;

import dev.partload.expr.eval.Types;
import dev.partload.expr.tree.Expr;
import dev.partload.input.SourceFile;
import dev.partload.io.UsageException;
import dev.partload.plan.Query;
import dev.partload.sql.session.Session;
import dev.partload.sql.subquery.SubquerySource;
import dev.partload.sql.subquery.SubquerySource.Explosion;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes relations of the rows of other queries. */
final class Subqueries {
  private Subqueries() {}

  /** The type of each column of a union, which holds the values of all its branches. */
  static List<ColumnType> commonTypes(List<PlannedQuery> branches) {
    List<ColumnType> types = new ArrayList<>(Column.types(branches.get(0).columns()));
    for (PlannedQuery branch : branches) {
      if (branch.columns().size() != types.size()) {
        throw new UsageException(
            "Each SELECT of a UNION must have as many columns as the first, which has "
                + types.size()
                + ", but one has "
                + branch.columns().size()
                + ".");
      }
      for (int i = 0; i < types.size(); i++) {
        try {
          types.set(i, Types.common(types.get(i), branch.columns().get(i).type()));
        } catch (UsageException e) {
          throw new UsageException("In column " + (i + 1) + " of a UNION, " + e.getMessage(), e);
        }
      }
    }
    return types;
  }

  /** The rows of all branches, in no order. Each is cast to these columns. */
  static Relation of(
      Session session,
      List<Column> columns,
      List<ProjectedRelation> branches,
      @Nullable Explosion explosion) {
    List<Query> queries = new ArrayList<>();
    for (ProjectedRelation branch : branches) {
      queries.add(branch.query(session));
    }
    int computed = columns.size() - (explosion == null ? 0 : explosion.columns().size());
    return new Relation(
        columns,
        () -> {
          List<SourceFile> files = new ArrayList<>();
          for (int i = 0; i < branches.size(); i++) {
            for (SourceFile file : branches.get(i).from().files().get()) {
              files.add(SubquerySource.inBranch(i, file));
            }
          }
          return files;
        },
        new SubquerySource(Column.indexed(columns), queries, explosion),
        condition ->
            branches.forEach(
                branch -> prune(session, branch, columns.subList(0, computed), condition)));
  }

  /** Hands a condition down to a branch, in terms of what that reads. */
  private static void prune(
      Session session, ProjectedRelation branch, List<Column> columns, Expr condition) {
    Set<String> read = condition.columns();
    Map<String, Expr> values = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      Expr value = branch.outputs().get(i);
      // One that reads more would have the condition double at each level.
      if (read.contains(column.name()) && references(value) <= 1) {
        values.put(
            column.name(),
            branch.typeOf(value, session).equals(column.type())
                ? value
                : Expr.cast(value, column.type()));
      }
    }
    branch
        .from()
        .pruner()
        .accept(
            condition
                .weakenedTo(values.keySet())
                .mapColumns(name -> Objects.requireNonNull(values.get(name))));
  }

  private static int references(Expr expr) {
    return expr instanceof Expr.ColumnRef
        ? 1
        : expr.operands().stream().mapToInt(Subqueries::references).sum();
  }
}
