package dev.partload.delimited.detect;

import dev.partload.delimited.token.Cell;
import dev.partload.delimited.token.CellBatch;
import dev.partload.delimited.token.TextBuffer;
import dev.partload.input.Reject;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Utf8;
import java.util.List;

/** Finds the rows of a block that hold bytes which did not decode. */
public final class EncodingCheck {
  private EncodingCheck() {}

  public static void refuseUndecodable(
      TextBuffer text, CellBatch block, FieldMap fields, List<Column> columns) {
    byte[] bytes = text.bytes;
    int end = block.ends[block.rows - 1];
    int row = 0;
    for (int at = Utf8.firstInvalid(bytes, Math.max(block.starts[0], text.asciiEnd), end);
        at < end;
        at = Utf8.firstInvalid(bytes, at, end)) {
      while (block.ends[row] <= at) {
        row++;
      }
      int field = fieldAt(block, row, at);
      int column = field < 0 ? -1 : fields.columnOf(field);
      if (at < block.starts[row]) {
        at = block.starts[row];
      } else if (column >= 0 && columns.get(column).type().kind() == ColumnType.Kind.BINARY) {
        at = Cell.end(block.cell(field, row));
      } else {
        // A wrong encoding also miscounts fields, and is the cause to name.
        block.problems[row] = null;
        block.refuse(row, field, Reject.UNDECODABLE);
        at = block.ends[row];
      }
    }
  }

  private static int fieldAt(CellBatch block, int row, int at) {
    for (int field = 0; field < block.width; field++) {
      long cell = block.cell(field, row);
      if (Cell.start(cell) <= at && at < Cell.end(cell)) {
        return field;
      }
    }
    return -1;
  }
}
