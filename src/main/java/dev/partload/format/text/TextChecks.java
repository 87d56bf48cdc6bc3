package dev.partload.format.text;

import dev.partload.format.ColumnCheck;
import dev.partload.format.ColumnCheck.Rule;
import dev.partload.format.ValueCheck;
import dev.partload.table.Column;
import dev.partload.table.ColumnType;
import java.util.ArrayList;
import java.util.List;

/** Finds the values whose text Hive would read as something else. */
public final class TextChecks {
  private final TextStyle style;
  private final FieldPrinters printers;

  private TextChecks(TextStyle style) {
    this.style = style;
    this.printers = new FieldPrinters(style);
  }

  public static List<ValueCheck> of(TextStyle style) {
    TextChecks checks = new TextChecks(style);
    List<Column> columns = style.layout.columns();
    List<Rule> rules = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      boolean takesRest =
          i == columns.size() - 1 && style.isSet("serialization.last.column.takes.rest");
      ByteSet ends =
          takesRest || style.container == TextStyle.Container.CELLS
              ? style.recordEnds()
              : style.recordEnds().with(style.separators[0]);
      rules.add(checks.rule(columns.get(i).type(), 1, ends));
    }
    return ColumnCheck.of(rules);
  }

  /** The ends are the bytes at which a reader would cut this value short. */
  private Rule rule(ColumnType type, int level, ByteSet ends) {
    FieldPrinter printer = printers.of(type, level, (byte) 0);
    if (!type.isNested()) {
      return PrimitiveTextRule.of(style, type, printer, ends);
    }
    Rule rule = new NestedTextRule(style, type, printer);
    ByteSet innerEnds = ends.with(style.separators[level]);
    if (type.kind() == ColumnType.Kind.MAP) {
      // A value may hold the key's separator, since only the first one counts.
      Rule keys = rule(type.child(0), level + 2, innerEnds.with(style.separators[level + 1]));
      Rule values = rule(type.child(1), level + 2, innerEnds);
      rule =
          ColumnCheck.both(
              ColumnCheck.within(0, ColumnCheck.both(ColumnCheck.KEY_IS_NOT_NULL, keys)), rule);
      return ColumnCheck.both(ColumnCheck.within(1, values), rule);
    }
    for (int i = type.fields().size() - 1; i >= 0; i--) {
      rule =
          ColumnCheck.both(ColumnCheck.within(i, rule(type.child(i), level + 1, innerEnds)), rule);
    }
    return rule;
  }
}
