package dev.partload.iceberg.scan;

import dev.partload.expr.Compiler;
import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.ExprContext;
import dev.partload.expr.tree.Expr;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.jspecify.annotations.Nullable;

/**
 * The files that a condition may want. Iceberg judges plain comparisons by partitions and metrics.
 * Any other test is worked out here if it reads only identity partitions, as for a Hive table.
 */
final class FileChoice implements Predicate<FileScanTask> {
  private final Table table;
  private final DataFileViews views;
  private final List<Column> columns;
  private final Expr condition;
  private final ExprContext context;
  private final RowFilters filters;
  private final Expression filter;
  private final Map<Integer, Evaluator> bySpec = new HashMap<>();
  private final VectorizedRowBatch row;

  FileChoice(Table table, DataFileViews views, Expr condition, ExprContext context) {
    this.table = table;
    this.views = views;
    this.condition = condition;
    this.context = context;
    columns = Column.indexed(views.rows().shown());
    filters = new RowFilters(table.schema(), columns, context);
    filter = filters.of(condition);
    row = Vectors.batch(columns, 1);
    row.size = 1;
  }

  Expression filter() {
    return filter;
  }

  @Override
  public boolean test(FileScanTask task) {
    Map<Integer, @Nullable Object> constants = views.constants(task);
    List<String> known = new ArrayList<>();
    constants.forEach(
        (id, value) -> {
          int position = position(id);
          ColumnType type = columns.get(position).type();
          Values.set(row.cols[position], type, 0, ShownValues.of(value, type));
          known.add(columns.get(position).name());
        });
    Evaluator evaluator =
        bySpec.computeIfAbsent(
            task.spec().specId(),
            unused ->
                Compiler.compile(
                    Expr.cast(condition.weakenedTo(Set.copyOf(known)), ColumnType.BOOLEAN),
                    columns,
                    context));
    return Values.get(evaluator.evaluate(row), ColumnType.BOOLEAN, 0) instanceof Boolean holds
        && holds;
  }

  /** Refuses a condition that would choose other partitions than it seems to. */
  void requireOnlyOfPartitions(TableName name) {
    List<String> sources = new ArrayList<>();
    List<String> identities = new ArrayList<>();
    for (PartitionField field : table.spec().fields()) {
      int position = position(field.sourceId());
      if (position >= 0) {
        sources.add(columns.get(position).name());
        if (field.transform().isIdentity()) {
          identities.add(columns.get(position).name());
        }
      }
    }

    for (String column : condition.columns()) {
      if (!sources.contains(column)) {
        throw new UsageException(
            Messages.quote(column)
                + " cannot choose partitions of "
                + name
                + (sources.isEmpty()
                    ? ", which is not partitioned."
                    : ", which are made from " + Messages.list(sources) + "."));
      }
    }
    for (Expr part : filters.passedOver()) {
      if (!identities.containsAll(part.columns())) {
        throw new UsageException(
            "The partitions of "
                + name
                + " do not tell where "
                + Messages.printable(part.toString())
                + " holds. Compare the column itself with a constant of its type, as in \"ts < '2024-03-01'\".");
      }
    }
  }

  /** Below 0 for a field of a struct. */
  private int position(int fieldId) {
    return table.schema().columns().indexOf(table.schema().findField(fieldId));
  }
}
