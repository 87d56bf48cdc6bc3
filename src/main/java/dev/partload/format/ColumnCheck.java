package dev.partload.format;

import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Children;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A {@link ValueCheck} made of rules for single values, at any depth. */
public record ColumnCheck(int column, Rule rule) implements ValueCheck {
  /** Judges one value, which may be null. */
  public interface Rule {
    /** The cause and the way out if the value cannot be stored, or else null. */
    @Nullable String objection(ColumnVector values, int row);

    /** A quick look at a whole batch. If it says false, each row is judged. */
    default boolean surelyPasses(ColumnVector values, int rows) {
      return false;
    }
  }

  /** Stands for no rule, and so costs nothing. */
  public static final Rule ANYTHING = (values, row) -> null;

  /** Hive's readers drop such an entry, or fail on it. */
  public static final Rule KEY_IS_NOT_NULL =
      (keys, row) ->
          keys.isNull[row]
              ? "a map has a NULL key, which this format cannot hold. Leave the entry out."
              : null;

  /** One check for each column that has a rule. */
  public static List<ValueCheck> of(List<Rule> rules) {
    List<ValueCheck> checks = new ArrayList<>();
    for (int i = 0; i < rules.size(); i++) {
      if (rules.get(i) != ANYTHING) {
        checks.add(new ColumnCheck(i, rules.get(i)));
      }
    }
    return checks;
  }

  /** Checks that apply one rule to every value of a kind, and refuse NULL keys. */
  public static List<ValueCheck> ofKind(List<Column> columns, ColumnType.Kind kind, Rule rule) {
    List<Rule> rules = new ArrayList<>();
    for (Column column : columns) {
      rules.add(atAnyDepth(column.type(), part -> part.kind() == kind ? rule : ANYTHING));
    }
    return of(rules);
  }

  public static Rule both(Rule first, Rule second) {
    if (first == ANYTHING || second == ANYTHING) {
      return first == ANYTHING ? second : first;
    }
    return (values, row) -> {
      String objection = first.objection(values, row);
      return objection != null ? objection : second.objection(values, row);
    };
  }

  /** Applies to a type and to all its parts the rule for each, and refuses NULL keys. */
  public static Rule atAnyDepth(ColumnType type, Function<ColumnType, Rule> ruleFor) {
    Rule rule = ruleFor.apply(type);
    if (type.kind() == ColumnType.Kind.MAP) {
      rule = both(rule, within(0, KEY_IS_NOT_NULL));
    }
    for (int i = 0; i < type.fields().size(); i++) {
      rule = both(rule, within(i, atAnyDepth(type.child(i), ruleFor)));
    }
    return rule;
  }

  /** Applies a rule to a child of a nested type, numbered as in {@link ColumnType#child}. */
  public static Rule within(int child, Rule rule) {
    if (rule == ANYTHING) {
      return ANYTHING;
    }
    return (values, row) -> values.isNull[row] ? null : judgeChild(values, row, child, rule);
  }

  @Override
  public void check(ColumnVector values, int rows, Refusals refusals) {
    if (rule.surelyPasses(values, rows)) {
      return;
    }
    for (int row = 0; row < rows; row++) {
      String objection = rule.objection(values, row);
      if (objection != null) {
        refusals.refuse(row, objection);
      }
    }
  }

  private static @Nullable String judgeChild(ColumnVector values, int row, int child, Rule rule) {
    int first = Children.first(values, row);
    for (int entry = first; entry < first + Children.count(values, row); entry++) {
      String objection = rule.objection(Children.vector(values, child), entry);
      if (objection != null) {
        return objection;
      }
    }
    return null;
  }
}
