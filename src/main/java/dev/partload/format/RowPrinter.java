package dev.partload.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.Messages;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Children;
import dev.partload.table.value.ValueText;
import dev.partload.table.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Prints rows as Hive's command line does: tabs, NULL, and nested values nearly as JSON. */
public final class RowPrinter {
  private final List<Column> columns;
  private final boolean escapes;
  private final StringBuilder text = new StringBuilder();

  public RowPrinter(List<Column> columns) {
    this(columns, false);
  }

  private RowPrinter(List<Column> columns, boolean escapes) {
    this.columns = List.copyOf(columns);
    this.escapes = escapes;
  }

  /** Unlike Hive, escapes whatever a terminal would act on. */
  public static RowPrinter forTerminal(List<Column> columns) {
    return new RowPrinter(columns, true);
  }

  /** Writes UTF-8, a line for each row. */
  public void print(VectorizedRowBatch batch, OutputStream out) throws IOException {
    text.setLength(0);
    for (int row = 0; row < batch.size; row++) {
      for (int i = 0; i < columns.size(); i++) {
        text.append(i == 0 ? "" : "\t");
        int start = text.length();
        field(batch.cols[i], columns.get(i).type(), row);
        if (escapes) {
          text.replace(start, text.length(), Messages.printable(text.substring(start)));
        }
      }
      text.append('\n');
    }
    out.write(text.toString().getBytes(UTF_8));
  }

  private void field(ColumnVector vector, ColumnType type, int row) {
    if (type.isNested() && !vector.isNull[row]) {
      nested(vector, type, row);
      return;
    }
    Object value = Values.get(vector, type, row);
    if (value instanceof BigDecimal decimal) {
      text.append(decimal.toPlainString());
    } else {
      text.append(value == null ? "NULL" : ValueText.of(value, type));
    }
  }

  private void nested(ColumnVector vector, ColumnType type, int row) {
    text.append(type.kind() == ColumnType.Kind.ARRAY ? '[' : '{');
    int first = Children.first(vector, row);
    for (int entry = first; entry < first + Children.count(vector, row); entry++) {
      for (int i = 0; i < type.fields().size(); i++) {
        if (i > 0 && type.kind() == ColumnType.Kind.MAP) {
          text.append(':');
        } else if (i > 0 || entry > first) {
          text.append(',');
        }
        if (type.kind() == ColumnType.Kind.STRUCT) {
          quote(type.fields().get(i).name());
          text.append(':');
        }
        element(Children.vector(vector, i), type.child(i), entry);
      }
    }
    text.append(type.kind() == ColumnType.Kind.ARRAY ? ']' : '}');
  }

  private void element(ColumnVector vector, ColumnType type, int row) {
    if (type.isNested() && !vector.isNull[row]) {
      nested(vector, type, row);
      return;
    }
    Object value = Values.get(vector, type, row);
    if (value == null) {
      text.append("null");
      return;
    }
    switch (type.kind()) {
      case STRING, CHAR, VARCHAR, DATE, TIMESTAMP -> quote(ValueText.of(value, type));
      default -> text.append(ValueText.of(value, type));
    }
  }

  private void quote(String string) {
    text.append('"');
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      int known = "\"\\\b\f\n\r\t".indexOf(c);
      if (known >= 0) {
        text.append('\\').append("\"\\bfnrt".charAt(known));
      } else if (c < ' ') {
        text.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        text.append(c);
      }
    }
    text.append('"');
  }
}
