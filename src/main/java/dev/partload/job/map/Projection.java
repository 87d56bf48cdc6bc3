package dev.partload.job.map;

import dev.partload.expr.Compiler;
import dev.partload.expr.eval.BadValueException;
import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.tree.Expr;
import dev.partload.job.input.BadRows;
import dev.partload.plan.Query;
import dev.partload.plan.Sink;
import dev.partload.table.StoredField;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.SortKeys;
import dev.partload.table.value.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Filters a source's batches, and makes of each the sink's columns, then the keys to sort by. */
public final class Projection {
  private final @Nullable Evaluator filter;
  private final List<OutputColumn> outputs = new ArrayList<>();
  private final List<Evaluator> derived = new ArrayList<>();
  private final List<Evaluator> orderings = new ArrayList<>();
  private final List<SortKeys.Key> sortKeys = new ArrayList<>();
  private final List<Column> targets;
  private final List<StoredField> fields;
  private final FieldFitter fitter;
  private final int[] toFit;
  private final VectorizedRowBatch result;
  private int[] passed = new int[0];

  /** Once rows have been dropped from the batch, the number that each of the others had. */
  private int @Nullable [] origins;

  private long rowsFiltered;

  public Projection(Query query, List<Column> targets) {
    this(query, targets, List.of(), List.of());
  }

  public Projection(Query query, Sink sink) {
    this(
        query,
        sink.columns(),
        sink.partitioning().derivations(),
        sink.destination().layout().fields());
  }

  /** The last targets are derived from those before them. */
  private Projection(
      Query query, List<Column> targets, List<Expr> derivations, List<StoredField> fields) {
    this.targets = targets;
    this.fields = fields;
    fitter = new FieldFitter(query.misfits());
    toFit =
        IntStream.range(0, fields.size())
            .filter(i -> fitter.concerns(targets.get(i).type(), fields.get(i)))
            .toArray();

    List<Column> input = query.columnsRead();
    Expr condition = query.filter();
    filter =
        condition == null
            ? null
            : Compiler.compile(Expr.cast(condition, ColumnType.BOOLEAN), input, query.context());
    for (int i = 0; i < targets.size() - derivations.size(); i++) {
      outputs.add(new OutputColumn(query, query.outputs().get(i), input, targets.get(i)));
    }
    for (Expr derivation : derivations) {
      derived.add(
          Compiler.compile(derivation, targets.subList(0, outputs.size()), query.context()));
    }
    for (Query.Ordering ordering : query.order()) {
      Evaluator key = Compiler.compile(ordering.key(), input, query.context());
      sortKeys.add(
          new SortKeys.Key(targets.size() + orderings.size(), key.type(), ordering.order()));
      orderings.add(key);
    }
    result = new VectorizedRowBatch(targets.size() + orderings.size(), 0);
  }

  /**
   * The result lasts until the next call. Rows that fail the filter, or on which an expression
   * gives up, are dropped from the input.
   */
  public VectorizedRowBatch apply(VectorizedRowBatch input, BadRows badRows) {
    origins = null;
    if (passed.length < input.size) {
      passed = new int[input.size];
    }
    if (filter != null) {
      withoutBadValues(
          input, badRows, () -> keepWhere((LongColumnVector) filter.evaluate(input), input));
    }
    withoutBadValues(input, badRows, () -> evaluate(input));
    badRows.startBatch(input.size, origins);
    for (int i = 0; i < outputs.size(); i++) {
      outputs.get(i).checkNulls(result.cols[i], input, badRows);
    }
    for (int i : toFit) {
      result.cols[i] = fitter.fit(result.cols[i], targets.get(i).type(), fields.get(i), input.size);
    }
    result.size = input.size;
    for (int i = 0; i < derived.size(); i++) {
      result.cols[outputs.size() + i] = derived.get(i).evaluate(result);
    }
    return result;
  }

  List<SortKeys.Key> sortKeys() {
    return sortKeys;
  }

  long rowsFiltered() {
    return rowsFiltered;
  }

  long valuesCut() {
    return fitter.valuesCut;
  }

  public long valuesNulled() {
    long nulled = fitter.valuesNulled;
    for (OutputColumn output : outputs) {
      nulled += output.valuesNulled();
    }
    return nulled;
  }

  private void evaluate(VectorizedRowBatch input) {
    int column = 0;
    for (OutputColumn output : outputs) {
      result.cols[column++] = output.evaluate(input);
    }
    column += derived.size();
    for (Evaluator ordering : orderings) {
      result.cols[column++] = ordering.evaluate(input);
    }
  }

  private void withoutBadValues(VectorizedRowBatch input, BadRows badRows, Runnable step) {
    while (true) {
      try {
        step.run();
        return;
      } catch (BadValueException e) {
        badRows.giveUp(origins == null ? e.row() : origins[e.row()], e);
        for (int row = 0; row < input.size - 1; row++) {
          passed[row] = row < e.row() ? row : row + 1;
        }
        keepPassed(input, input.size - 1);
      }
    }
  }

  private void keepWhere(LongColumnVector condition, VectorizedRowBatch input) {
    int count = 0;
    for (int row = 0; row < input.size; row++) {
      passed[count] = row;
      count += condition.isNull[row] || condition.vector[row] == 0 ? 0 : 1;
    }
    rowsFiltered += input.size - count;
    if (count < input.size) {
      keepPassed(input, count);
    }
  }

  private void keepPassed(VectorizedRowBatch input, int count) {
    Vectors.retain(input, passed, count);
    int[] kept = Arrays.copyOf(passed, count);
    for (int row = 0; origins != null && row < count; row++) {
      kept[row] = origins[kept[row]];
    }
    origins = kept;
  }
}
