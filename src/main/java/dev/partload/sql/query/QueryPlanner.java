package dev.partload.sql.query;

import dev.partload.expr.function.DatePatterns;
import dev.partload.expr.function.Regex;
import dev.partload.expr.tree.Expr;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.plan.Query;
import dev.partload.sql.session.HiveSettings;
import dev.partload.sql.session.Session;
import dev.partload.sql.tree.FromItem;
import dev.partload.sql.tree.LateralView;
import dev.partload.sql.tree.Select;
import dev.partload.sql.tree.TableRef;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Settles what the names in a SELECT mean, and plans its passes. */
public final class QueryPlanner {
  /**
   * A name that WITH defines is planned anew at each use, so a short text can stand for many
   * queries.
   */
  private static final int MOST_QUERIES = 2000;

  private static final int DEEPEST = 50;

  /** What all levels of one query share. */
  private static final class Whole {
    final TablesRead tables;
    int queries;

    Whole(TablesRead tables) {
      this.tables = tables;
    }
  }

  private final StageRunner stages;
  private final Session session;
  private final Select select;
  private final Whole whole;
  private final FromClause from;
  private final List<Expr> outputs = new ArrayList<>();
  private final List<String> names = new ArrayList<>();

  private QueryPlanner(StageRunner stages, Select select, Whole whole, int depth)
      throws IOException {
    this.stages = stages;
    this.select = select;
    this.whole = whole;
    session = stages.session();
    if (++whole.queries > MOST_QUERIES || depth + select.views().size() > DEEPEST) {
      throw new UsageException(
          "This query is too large: with each name of a WITH written out, it may have "
              + MOST_QUERIES
              + " SELECTs, and subqueries and lateral views "
              + DEEPEST
              + " deep. Put a part of it into a temporary table.");
    }
    FromClause rows = read(select.from(), depth + select.views().size());
    for (LateralView view : select.views()) {
      rows = rows.with(view);
    }
    from = rows;
  }

  public static PlannedQuery planToShow(StageRunner stages, Select select) throws IOException {
    return plan(stages, select, TablesRead.Purpose.SHOW);
  }

  /** Plans a query whose rows will be stored, and so must not come from half of a commit. */
  public static PlannedQuery planToStore(StageRunner stages, Select select) throws IOException {
    return plan(stages, select, TablesRead.Purpose.STORE);
  }

  private static PlannedQuery plan(StageRunner stages, Select select, TablesRead.Purpose purpose)
      throws IOException {
    return new QueryPlanner(
            stages,
            select,
            new Whole(new TablesRead(stages.session(), stages.snapshots(), purpose)),
            0)
        .plan();
  }

  private FromClause read(Select.@Nullable From written, int depth) throws IOException {
    if (written == null) {
      return FromClause.none(stages);
    }
    if (written.item() instanceof FromItem.Subquery subquery) {
      List<PlannedQuery> branches = new ArrayList<>();
      for (Select branch : subquery.branches()) {
        branches.add(new QueryPlanner(stages, branch, whole, depth + 1).plan());
      }
      return FromClause.ofSubquery(stages, branches, subquery.names(), written.alias());
    }
    Table table = whole.tables.table((TableRef) written.item());
    return FromClause.ofTable(session, table, whole.tables.scan(table), written.alias());
  }

  private PlannedQuery plan() {
    select.items().forEach(this::addItem);
    Expr where = select.where() == null ? null : from.resolve(select.where());
    List<Query.Ordering> order = new ArrayList<>();
    for (Query.Ordering ordering : select.order()) {
      order.add(new Query.Ordering(sortKey(ordering.key()), ordering.order()));
    }
    ProjectedRelation rows = new ProjectedRelation(from.relation(), where, outputs, order);
    check(rows);
    if (where != null) {
      from.relation().pruner().accept(where);
    }
    List<Expr> keys = select.groupBy().stream().map(this::groupKey).toList();
    Expr having = select.having() == null ? null : aliasesFirst(select.having(), keys);
    if (!select.groupBy().isEmpty() || having != null || Aggregation.isAskedFor(rows)) {
      rows = new Aggregation(stages, rows, keys).plan(having);
    }
    if (select.distinct()) {
      rows = new Aggregation(stages, rows, rows.outputs()).plan(null);
    }
    List<Column> columns = new ArrayList<>();
    for (Expr output : rows.outputs()) {
      columns.add(new Column(names.get(columns.size()), rows.typeOf(output, session)));
    }
    return new PlannedQuery(
        rows, columns, Objects.requireNonNullElse(select.limit(), Select.Limit.NONE), whole.tables);
  }

  private void check(ProjectedRelation rows) {
    List<Expr> written = new ArrayList<>(outputs);
    if (rows.filter() != null) {
      rows.typeOf(Expr.cast(rows.filter(), ColumnType.BOOLEAN), session);
      written.add(rows.filter());
    }
    for (Query.Ordering by : rows.order()) {
      if (select.distinct() && !isMadeOfOutputs(by.key())) {
        throw new UsageException(
            "SELECT DISTINCT can only sort by what it selects. Select "
                + Messages.quote(by.key().toString())
                + " too.");
      }
    }
    for (Expr key : select.distribution()) {
      withAliases(key).columns().forEach(name -> rows.typeOf(Expr.column(name), session));
    }
    DatePatterns.warnings(new Expr.Call("struct", written)).forEach(session.console()::note);
  }

  private boolean isMadeOfOutputs(Expr expr) {
    return outputs.contains(expr)
        || (!(expr instanceof Expr.ColumnRef)
            && !Aggregation.isAggregate(expr)
            && expr.operands().stream().allMatch(this::isMadeOfOutputs));
  }

  private void addItem(Select.Item item) {
    if (item.expr() != null) {
      Expr expr = from.resolve(item.expr());
      if (item.name() == null
          && expr instanceof Expr.ColumnRef column
          && session.settings().get(HiveSettings.QUOTED_NAMES).equalsIgnoreCase("none")
          && addColumnsMatching(column.name())) {
        return;
      }
      names.add(item.name() != null ? item.name() : nameOf(item.expr()));
      outputs.add(expr);
      return;
    }
    List<Select.Item> all = from.items(item.name());
    if (all.isEmpty()) {
      throw new UsageException(
          item.name() == null
              ? "SELECT * needs a FROM."
              : Messages.quote(item.name()) + " is not the table after FROM.");
    }
    all.forEach(this::addColumn);
  }

  private void addColumn(Select.Item column) {
    names.add(Objects.requireNonNull(column.name()));
    outputs.add(Objects.requireNonNull(column.expr()));
  }

  /** Returns false if there are none. */
  private boolean addColumnsMatching(String regex) {
    Regex pattern = new Regex(regex);
    List<Select.Item> matching =
        from.items(null).stream()
            .filter(column -> pattern.matches(Objects.requireNonNull(column.name())))
            .toList();
    matching.forEach(this::addColumn);
    return !matching.isEmpty();
  }

  private String nameOf(Expr expr) {
    if (expr instanceof Expr.ColumnRef column) {
      return column.name();
    }
    return expr instanceof Expr.Field field ? field.name() : "_c" + outputs.size();
  }

  private Expr sortKey(Expr key) {
    List<Expr> computed =
        outputs.stream().filter(output -> !(output instanceof Expr.ColumnRef)).toList();
    return key instanceof Expr.Literal ? groupKey(key) : aliasesFirst(key, computed);
  }

  /**
   * An alias hides a column of its name, except within an aggregate or one of the known
   * expressions.
   */
  private Expr aliasesFirst(Expr expr, List<Expr> known) {
    if (known.contains(from.resolve(expr))
        || Aggregation.isAggregate(expr)
        || expr instanceof Expr.Field) {
      return withAliases(expr);
    }
    if (expr instanceof Expr.ColumnRef column && names.contains(column.name())) {
      return outputs.get(names.indexOf(column.name()));
    }
    return expr.mapOperands(operand -> aliasesFirst(operand, known));
  }

  private Expr groupKey(Expr key) {
    if (key instanceof Expr.Literal literal && literal.value() instanceof Long position) {
      if (position < 1 || position > outputs.size()) {
        throw new UsageException(
            "There is no position "
                + position
                + " among the "
                + Messages.count(outputs.size(), "column")
                + " of the SELECT.");
      }
      return outputs.get(position.intValue() - 1);
    }
    return withAliases(key);
  }

  private Expr withAliases(Expr written) {
    return replaceAliases(from.resolve(written));
  }

  private Expr replaceAliases(Expr expr) {
    if (expr instanceof Expr.ColumnRef column
        && !from.has(column.name())
        && names.contains(column.name())) {
      return outputs.get(names.indexOf(column.name()));
    }
    return expr.mapOperands(this::replaceAliases);
  }
}
