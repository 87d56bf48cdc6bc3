package dev.partload.load;

import dev.partload.expr.Compiler;
import dev.partload.expr.Functions;
import dev.partload.expr.eval.ExprContext;
import dev.partload.expr.tree.Expr;
import dev.partload.expr.tree.PartitionTerm;
import dev.partload.input.NewColumns;
import dev.partload.input.SampledInput;
import dev.partload.input.Source;
import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a load computes from each row. Their expressions read the input's columns, and
 * those of the partitions and the filter read the row with these columns in it.
 */
public record DerivedColumns(Map<String, Expr> values) {
  public static final DerivedColumns NONE = new DerivedColumns(Map.of());

  /** The same expression, reading only the input. */
  public Expr inline(Expr expr) {
    return expr.mapColumns(name -> values.getOrDefault(name, Expr.column(name)));
  }

  public List<PartitionTerm> inline(List<PartitionTerm> terms) {
    List<PartitionTerm> inlined = new ArrayList<>();
    for (PartitionTerm term : terms) {
      Expr value = term.value();
      // A transform takes the stored column, however that is made.
      Expr derived = term.field().isIdentity() ? values.get(term.name()) : null;
      inlined.add(new PartitionTerm(term.field(), value == null ? derived : inline(value)));
    }
    return inlined;
  }

  /** Those of the input that the expressions read. */
  Set<String> columnsRead() {
    Set<String> names = new LinkedHashSet<>();
    values.values().forEach(value -> names.addAll(value.columns()));
    names.remove(Expr.INPUT_FILE_NAME);
    return names;
  }

  /** The input's columns, with each derived one in the place of its namesake or else at the end. */
  List<Column> appliedTo(Source source, ExprContext context) {
    List<Column> columns = new ArrayList<>(source.columns());
    for (Map.Entry<String, Expr> derived : values.entrySet()) {
      Column column = new Column(derived.getKey(), typeOf(derived.getValue(), source, context));
      int position = Column.indexOf(source.columns(), column.name());
      if (position < 0) {
        columns.add(column);
      } else {
        columns.set(position, column);
      }
    }
    return columns;
  }

  /** The value of a stored column, or null if it is not derived. */
  @Nullable Expr valueOf(Column column, Source source, LoadRequest request) {
    Expr value = values.get(column.name());
    if (value == null) {
      return null;
    }
    Expr cast = Expr.cast(value, column.type());
    ColumnType type = typeOf(value, source, request.context());
    if (type.equals(typeOf(cast, source, request.context()))
        || type.isNested()
        || column.type().kind() == ColumnType.Kind.STRING
        || request.has(LoadRequest.Switch.LENIENT)) {
      return value;
    }
    return Expr.call(Expr.EXACT, value, cast, Expr.literal(column.name(), ColumnType.STRING));
  }

  /** Refuses a column that would have no place in the table. */
  void checkAgainst(Table table, LoadRequest request) {
    for (String name : values.keySet()) {
      String cause = "--derive names " + Messages.quote(name) + ", which ";
      if (Column.indexOf(table.partitionColumns(), name) >= 0) {
        if (request.partition().stream().noneMatch(term -> term.name().equals(name))) {
          throw new UsageException(
              cause + "is a partition column of " + table.name() + ". Name it in --partition too.");
        }
      } else if (Column.indexOf(table.columns(), name) < 0
          && request.newColumns() != NewColumns.ADD) {
        throw new UsageException(
            cause
                + table.name()
                + " lacks."
                + Messages.didYouMean(name, Column.names(table.columns()))
                + " Give --new-columns add to add it.");
      }
    }
  }

  /** Samples the input for some columns, or with null as for a new table. */
  interface Sampler {
    SampledInput sample(@Nullable List<Column> columns) throws IOException;
  }

  /**
   * Samples the input for a table's columns. It may or may not have those that are only replaced.
   *
   * @param further the columns that --delete-when reads, which the table need not have
   */
  SampledInput sample(List<Column> ofTable, Set<String> further, Sampler sampler)
      throws IOException {
    Set<String> read = columnsRead();
    read.addAll(further);
    read.remove(Expr.INPUT_FILE_NAME);
    List<Column> expected = inputColumns(ofTable, read, further, sampler);
    try {
      return sampler.sample(expected);
    } catch (BadInputException misfit) {
      Set<String> replaced = new HashSet<>(values.keySet());
      replaced.removeAll(read);
      if (!replaced.isEmpty()) {
        replaced.retainAll(Column.names(sampler.sample(null).source().columns()));
      }
      if (!read.addAll(replaced)) {
        throw misfit;
      }
      return sampler.sample(inputColumns(ofTable, read, further, sampler));
    }
  }

  /**
   * The table does not tell the type of a column that it lacks, or holds only as derived. That is
   * inferred, as it was when the table was created, unless the expressions take it as text anyway.
   */
  private List<Column> inputColumns(
      List<Column> ofTable, Set<String> read, Set<String> further, Sampler sampler)
      throws IOException {

    Map<String, Column> columns = new LinkedHashMap<>();
    for (Column column : ofTable) {
      if (!values.containsKey(column.name()) || read.contains(column.name())) {
        columns.put(column.name(), column);
      }
    }
    List<Column> inferred = null;
    for (String name : read) {
      if (columns.containsKey(name) && !values.containsKey(name)) {
        continue;
      }
      columns.put(name, new Column(name, ColumnType.STRING));
      if (further.contains(name)
          || !values.values().stream().allMatch(value -> readsAsText(value, name))) {
        inferred = inferred != null ? inferred : sampler.sample(null).source().columns();
        // Without a header, columns match by position.
        int position = Column.indexOf(inferred, name);
        position =
            position >= 0
                ? position
                : Column.indexOf(inferred, "_c" + List.copyOf(columns.keySet()).indexOf(name));
        if (position >= 0) {
          columns.put(name, new Column(name, inferred.get(position).type()));
        }
      }
    }
    return List.copyOf(columns.values());
  }

  private static boolean readsAsText(Expr expr, String column) {
    List<Expr> operands = expr.operands();
    if (expr instanceof Expr.Call call
        && Functions.takesText(call.function())
        && !operands.isEmpty()
        && operands.get(0) instanceof Expr.ColumnRef) {
      operands = operands.subList(1, operands.size());
    }
    return !expr.equals(Expr.column(column))
        && operands.stream().allMatch(operand -> readsAsText(operand, column));
  }

  private static ColumnType typeOf(Expr value, Source source, ExprContext context) {
    try {
      return Compiler.compile(value, source.offeredColumns(), context).type();
    } catch (UsageException e) {
      throw new UsageException("--derive: " + e.getMessage(), e);
    }
  }
}
