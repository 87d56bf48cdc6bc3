package dev.partload.format.text;

import dev.partload.format.ColumnCheck;
import dev.partload.format.ColumnCheck.Rule;
import dev.partload.format.ValueCheck;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Children;
import java.util.ArrayList;
import java.util.List;

/** Finds the values whose text Hive would read as something else. */
public final class TextChecks {
  /**
   * A layout's property: a value whose text reads as NULL, or as an empty array, may be written.
   */
  public static final String ALLOWS_NULL_TEXT = "partload.internal.text.allows.null.text";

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
    Rule own =
        type.isNested()
            ? ColumnCheck.both(
                parts(type, level, ends),
                style.isSet(ALLOWS_NULL_TEXT)
                    ? ColumnCheck.ANYTHING
                    : new NestedTextRule(style, type, printer))
            : PrimitiveTextRule.of(style, type, printer, ends);
    return ColumnCheck.both(nulls(ends), own);
  }

  private Rule parts(ColumnType type, int level, ByteSet ends) {
    byte separator = style.separators[level];
    ByteSet innerEnds = ends.with(separator);
    Rule rule =
        ends.contains(separator)
            ? atMost(type.kind() == ColumnType.Kind.STRUCT && type.fields().size() > 1 ? 0 : 1)
            : ColumnCheck.ANYTHING;
    if (type.kind() != ColumnType.Kind.MAP) {
      for (int i = 0; i < type.fields().size(); i++) {
        rule =
            ColumnCheck.both(
                rule, ColumnCheck.within(i, rule(type.child(i), level + 1, innerEnds)));
      }
      return rule;
    }
    byte keySeparator = style.separators[level + 1];
    Rule keys = rule(type.child(0), level + 2, innerEnds.with(keySeparator));
    // A value may hold the key's separator, since only the first one counts.
    Rule values = rule(type.child(1), level + 2, innerEnds);
    Rule entries =
        ColumnCheck.both(
            ColumnCheck.within(0, ColumnCheck.both(ColumnCheck.KEY_IS_NOT_NULL, keys)),
            ColumnCheck.within(1, values));
    return ColumnCheck.both(innerEnds.contains(keySeparator) ? atMost(0) : rule, entries);
  }

  /** For a level whose separator is that of a level around it too. */
  private static Rule atMost(int entries) {
    return (values, row) ->
        values.isNull[row] || Children.count(values, row) <= entries
            ? null
            : "the table has one delimiter for two levels, so its parts would be read as other"
                + " values. Give fields, collection items and map keys different delimiters.";
  }

  private Rule nulls(ByteSet ends) {
    byte[] marker = style.nullMarker;
    boolean escapesItsEnd =
        style.isEscaped && marker.length > 0 && marker[marker.length - 1] == style.escape;
    if (!escapesItsEnd && ends.find(marker, 0, marker.length) == marker.length) {
      return ColumnCheck.ANYTHING;
    }
    return (values, row) ->
        values.isNull[row]
            ? "the table's null marker clashes with its delimiters. Give it another with NULL DEFINED AS."
            : null;
  }
}
