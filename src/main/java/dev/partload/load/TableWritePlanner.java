package dev.partload.load;

import dev.partload.expr.tree.Expr;
import dev.partload.plan.JobPlan;
import dev.partload.plan.LoadLimits;
import dev.partload.plan.Query;
import dev.partload.plan.RejectBudget;
import dev.partload.plan.RowRule;
import dev.partload.plan.Sink;
import dev.partload.table.Bucketing;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import dev.partload.table.value.SortKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Plans the job that writes a query's rows into a table. */
public final class TableWritePlanner {
  private TableWritePlanner() {}

  /** The table's SORTED BY takes the place of the query's own order. */
  public static JobPlan plan(
      LoadContext env, Table table, Sink sink, Query query, RejectBudget rejects, JobPlan.Goal goal)
      throws IOException {
    List<Column> columns = sink.layout().columns();
    List<RowRule> rules = new ArrayList<>(sink.rules());
    rules.addAll(Constraints.of(env, table.withColumns(columns), query.context()).rules());
    return new JobPlan(
        "partload: load " + table.name(),
        sorted(query, sink),
        sink.withRules(rules),
        LoadLimits.of(env.conf(), rejects, sink.layout()),
        goal);
  }

  /** The query in the sink's order, if that has one. */
  public static Query sorted(Query query, Sink sink) {
    List<Column> columns = sink.layout().columns();
    List<Query.Ordering> order = new ArrayList<>(sink.orderOver(query));
    for (Bucketing.SortColumn column : sink.bucketing().sortedBy()) {
      int position = Column.indexOf(columns, column.name());
      order.add(
          new Query.Ordering(
              Expr.cast(query.outputs().get(position), columns.get(position).type()),
              column.ascending()
                  ? SortKeys.Order.ASCENDING_NULLS_FIRST
                  : SortKeys.Order.DESCENDING_NULLS_LAST));
    }
    return order.isEmpty()
        ? query
        : new Query(
            query.source(),
            query.filter(),
            query.outputs(),
            order,
            query.misfits(),
            query.context());
  }
}
