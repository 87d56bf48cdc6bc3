package dev.partload.expr.cast;

import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.InputColumn;
import dev.partload.expr.eval.VectorEvaluator;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Casts each element, key, value or field of an array, a map or a struct. */
final class NestedCast extends VectorEvaluator {
  private final List<Evaluator> casts = new ArrayList<>();
  private final VectorizedRowBatch member;

  NestedCast(Evaluator operand, ColumnType type, ZoneId zone) {
    super(type, List.of(operand));
    member = Vectors.batch(operand.type().fields(), 1);
    for (int i = 0; i < type.fields().size(); i++) {
      Evaluator child = new InputColumn(i, operand.type().child(i));
      child.spellTimesAs(operand.timeSpellings());
      casts.add(Casts.to(child, type.child(i), zone));
    }
  }

  @Override
  public void compute(ColumnVector[] in, ColumnVector out, int size) {
    for (int row = 0; row < size; row++) {
      Values.set(out, type(), row, convert(Values.get(in[0], operandType(0), row)));
    }
  }

  private @Nullable Object convert(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.forEach((key, entry) -> entries.put(convertMember(0, key), convertMember(1, entry)));
      return entries;
    }
    if (value instanceof List<?> list) {
      List<@Nullable Object> members = new ArrayList<>();
      for (int i = 0; i < list.size(); i++) {
        members.add(convertMember(type().kind() == ColumnType.Kind.STRUCT ? i : 0, list.get(i)));
      }
      return members;
    }
    return null;
  }

  private @Nullable Object convertMember(int index, @Nullable Object value) {
    member.cols[index].reset();
    member.size = 1;
    Values.set(member.cols[index], operandType(0).child(index), 0, value);
    return Values.get(casts.get(index).evaluate(member), type().child(index), 0);
  }
}
