package dev.partload.expr.function;

import dev.partload.expr.cast.Casts;
import dev.partload.expr.eval.BoxedFunction;
import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.Types;
import dev.partload.expr.eval.ValueOrder;
import dev.partload.expr.eval.VectorEvaluator;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.type.ColumnType.Kind;
import dev.partload.table.value.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.jspecify.annotations.Nullable;

/** Makes arrays, maps and structs, and looks into them. */
public final class CollectionFunctions {
  private CollectionFunctions() {}

  public static Evaluator compile(CallArguments args) {
    return switch (args.function()) {
      case "[]" -> subscript(args);
      case "array" -> {
        ColumnType element = elementType(args.all());
        yield BoxedFunction.acceptingNulls(
            ColumnType.array(element), args.allAs(element), BoxedFunction.Row::toList);
      }
      case "map" -> map(args);
      case "struct", "named_struct" -> struct(args);
      case "size" -> size(args.expect(1, 1));
      case "array_contains" ->
          BoxedFunction.acceptingNulls(
              ColumnType.BOOLEAN,
              withMember(args.expect(2, 2), first(args, Kind.ARRAY)),
              row ->
                  row.orNull(0) != null
                      && row.orNull(1) != null
                      && row.list(0).stream()
                          .anyMatch(member -> Objects.deepEquals(member, row.value(1))));
      case "map_keys" ->
          BoxedFunction.of(
              ColumnType.array(first(args.expect(1, 1), Kind.MAP).child(0)),
              args.all(),
              row -> new ArrayList<>(row.map(0).keySet()));
      case "map_values" ->
          BoxedFunction.of(
              ColumnType.array(first(args.expect(1, 1), Kind.MAP).child(1)),
              args.all(),
              row -> new ArrayList<>(row.map(0).values()));
      default -> new SortedArray(first(args.expect(1, 1), Kind.ARRAY), args.all());
    };
  }

  /** A struct's field, or that field of each struct in an array. */
  public static Evaluator field(Evaluator operand, String name) {
    ColumnType type = operand.type();
    ColumnType struct = type.kind() == Kind.ARRAY ? type.child(0) : type;
    int index = struct.kind() == Kind.STRUCT ? Column.indexOf(struct.fields(), name) : -1;
    if (index < 0) {
      throw new UsageException("the type " + type + " has no field " + Messages.quote(name) + ".");
    }
    if (type.kind() == Kind.STRUCT) {
      return new StructField(operand, index);
    }
    return BoxedFunction.of(
        ColumnType.array(struct.child(index)),
        List.of(operand),
        row ->
            row.list(0).stream()
                .map(fields -> fields == null ? null : ((List<?>) fields).get(index))
                .toList());
  }

  private static ColumnType first(CallArguments args, Kind kind) {
    args.require(args.type(0).kind() == kind, 0, kind == Kind.MAP ? "a map" : "an array");
    return args.type(0);
  }

  /** A collection and something to look for in it, with one type for that and the members. */
  private static List<Evaluator> withMember(CallArguments args, ColumnType collection) {
    ColumnType member = Types.common(collection.child(0), args.type(1));
    ColumnType widened =
        collection.kind() == Kind.MAP
            ? ColumnType.map(member, collection.child(1))
            : ColumnType.array(member);
    return List.of(Casts.to(args.get(0), widened), Casts.to(args.get(1), member));
  }

  private static Evaluator subscript(CallArguments args) {
    if (args.type(0).kind() == Kind.MAP) {
      return BoxedFunction.of(
          args.type(0).child(1),
          withMember(args, args.type(0)),
          row -> row.map(0).get(row.value(1)));
    }
    return BoxedFunction.of(
        first(args, Kind.ARRAY).child(0),
        List.of(args.get(0), args.integer(1)),
        row ->
            row.integer(1) >= 0 && row.integer(1) < row.list(0).size()
                ? row.list(0).get((int) row.integer(1))
                : null);
  }

  private static Evaluator size(CallArguments args) {
    Kind kind = args.type(0).kind();
    args.require(
        kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.VOID, 0, "an array or a map");
    return BoxedFunction.acceptingNulls(
        ColumnType.INT,
        args.all(),
        row ->
            row.orNull(0) == null ? -1 : kind == Kind.MAP ? row.map(0).size() : row.list(0).size());
  }

  private static ColumnType elementType(List<Evaluator> elements) {
    ColumnType type = Types.common(elements);
    return type.kind() == Kind.VOID ? ColumnType.STRING : type;
  }

  private static Evaluator map(CallArguments args) {
    List<Evaluator> keys = everyOther(args, 0);
    List<Evaluator> values = everyOther(args, 1);
    ColumnType type = ColumnType.map(elementType(keys), elementType(values));
    List<Evaluator> operands = new ArrayList<>(Casts.all(keys, type.child(0)));
    operands.addAll(Casts.all(values, type.child(1)));
    return BoxedFunction.acceptingNulls(
        type,
        operands,
        row -> {
          Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
          for (int i = 0; i < keys.size(); i++) {
            // No file format can store a null key.
            if (row.orNull(i) != null) {
              entries.put(row.value(i), row.orNull(keys.size() + i));
            }
          }
          return entries;
        });
  }

  private static Evaluator struct(CallArguments args) {
    boolean named = args.expect(1, CallArguments.ANY_NUMBER).function().equals("named_struct");
    List<Evaluator> values = named ? everyOther(args, 1) : args.all();
    List<Column> fields = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      String name = named ? args.constantText(2 * i).toLowerCase(Locale.ROOT) : "col" + (i + 1);
      if (Column.indexOf(fields, name) >= 0) {
        throw new UsageException("the field " + Messages.quote(name) + " comes twice.");
      }
      fields.add(new Column(name, values.get(i).type()));
    }
    return BoxedFunction.acceptingNulls(
        ColumnType.struct(fields), values, BoxedFunction.Row::toList);
  }

  private static List<Evaluator> everyOther(CallArguments args, int first) {
    if (args.size() % 2 != 0) {
      throw new UsageException(args.function() + " takes its arguments in pairs.");
    }
    return IntStream.range(0, args.size() / 2)
        .mapToObj(pair -> args.get(2 * pair + first))
        .toList();
  }

  private static final class SortedArray extends VectorEvaluator {
    private final ValueOrder order;

    SortedArray(ColumnType type, List<Evaluator> operands) {
      super(type, operands);
      order = ValueOrder.of(type.child(0));
    }

    @Override
    public void compute(ColumnVector[] in, ColumnVector out, int size) {
      ListColumnVector from = (ListColumnVector) in[0];
      ListColumnVector to = (ListColumnVector) out;
      ColumnVector elements = from.child;
      Comparator<Integer> nullsFirst =
          (a, b) ->
              elements.isNull[a] || elements.isNull[b]
                  ? Boolean.compare(elements.isNull[b], elements.isNull[a])
                  : order.compare(elements, a, elements, b);
      for (int row = 0; row < size; row++) {
        if (!out.isNull[row]) {
          int first = (int) from.offsets[row];
          int count = (int) from.lengths[row];
          int at = Vectors.addChildren(to, row, count);
          for (int element :
              IntStream.range(first, first + count).boxed().sorted(nullsFirst).toList()) {
            to.child.setElement(at++, element, elements);
          }
        }
      }
    }
  }
}
