package dev.partload.format.text;

import dev.partload.format.ColumnCheck;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Children;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Finds nested values whose text is that of NULL or of an empty array. */
final class NestedTextRule implements ColumnCheck.Rule {
  private final byte[] nullMarker;
  private final ColumnType type;
  private final PrintedValue text;

  NestedTextRule(TextStyle style, ColumnType type, FieldPrinter printer) {
    this.nullMarker = style.nullMarker;
    this.type = type;
    this.text = new PrintedValue(printer);
  }

  @Override
  public @Nullable String objection(ColumnVector values, int row) {
    if (values.isNull[row]) {
      return null;
    }
    int count = Children.count(values, row);
    int separators = count * type.fields().size() - 1;
    if (separators > nullMarker.length) {
      return null;
    }
    text.print(values, row);
    if (text.is(nullMarker)) {
      return "as text this "
          + type
          + " is the table's null marker, and would be read as NULL. "
          + PrimitiveTextRule.OTHER_FORMAT;
    }
    if (text.length() == 0 && count > 0 && type.kind() == ColumnType.Kind.ARRAY) {
      return "as text an array of one empty element would be read as an empty array. "
          + PrimitiveTextRule.OTHER_FORMAT;
    }
    return null;
  }
}
