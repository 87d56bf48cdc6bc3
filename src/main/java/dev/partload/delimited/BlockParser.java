package dev.partload.delimited;

import dev.partload.delimited.column.ColumnParser;
import dev.partload.delimited.column.InferredColumn;
import dev.partload.delimited.column.ParseContext;
import dev.partload.delimited.detect.FieldMap;
import dev.partload.delimited.detect.OddRows;
import dev.partload.delimited.options.InferredType;
import dev.partload.delimited.token.Cell;
import dev.partload.delimited.token.CellBatch;
import dev.partload.input.ColumnDefault;
import dev.partload.table.type.Column;
import dev.partload.table.value.Vectors;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Turns blocks into batches, for files whose fields match the columns in one way. */
final class BlockParser {
  private final FieldMap fields;
  private final ParseContext context;
  private final BitSet wanted;
  private final ColumnParser[] parsers;
  private final @Nullable ColumnDefault[] defaults;
  private final BitSet lacking = new BitSet();

  /** By field: the inferred columns, and the new ones that are to be added. */
  private final Map<Integer, InferredColumn> watched = new LinkedHashMap<>();

  BlockParser(List<Column> columns, BitSet wanted, FieldMap fields, ParseContext context) {
    this.fields = fields;
    this.context = context;
    this.wanted = wanted;
    parsers = new ColumnParser[columns.size()];
    defaults = new ColumnDefault[columns.size()];
    Map<String, InferredType> inferred = context.options().findings.inferred();
    for (int i = 0; i < parsers.length; i++) {
      Column column = columns.get(i);
      InferredType shape = inferred.get(column.name());
      int field = fields.fieldOf(i);
      InferredColumn watcher = shape == null || field < 0 ? null : watch(field, shape);
      parsers[i] = new ColumnParser(column, context, watcher);
      defaults[i] = context.options().defaults.get(column.name());
    }
    for (int field : fields.added()) {
      watch(field, InferredType.NOTHING);
    }
  }

  void parse(byte[] bytes, CellBatch block, VectorizedRowBatch batch) {
    context.unescaped().setSize(0);
    for (int field : fields.mustBeEmpty()) {
      requireEmpty(bytes, block, field);
    }
    for (int column = wanted.nextSetBit(0); column >= 0; column = wanted.nextSetBit(column + 1)) {
      ColumnDefault fallback = defaults[column];
      if (fallback == null) {
        parse(bytes, block, column, batch.cols[column]);
      } else {
        parseOrFill(bytes, block, column, batch.cols[column], fallback);
      }
    }
    for (Map.Entry<Integer, InferredColumn> column : watched.entrySet()) {
      column.getValue().watch(bytes, block, column.getKey());
    }
    batch.size = block.rows;
  }

  boolean infers() {
    return !watched.isEmpty();
  }

  String name(int field) {
    return fields.name(field);
  }

  /** The first field whose value is of another kind than its inferred column, or -1. */
  int oddField(byte[] bytes, CellBatch block, int row) {
    for (Map.Entry<Integer, InferredColumn> column : watched.entrySet()) {
      int place = fields.columnOf(column.getKey());
      if (column.getValue().isReadAsText()
          || (place >= 0 && parsers[place].takes(bytes, block, column.getKey(), row))) {
        continue;
      }
      String text = column.getValue().textThatRetypes(bytes, block.cell(column.getKey(), row));
      if (text != null && OddRows.isOdd(text, column.getValue().known())) {
        return column.getKey();
      }
    }
    return -1;
  }

  /** Whether the load is sure to run again with other columns, so that no row need be kept. */
  boolean isOutgrown() {
    for (InferredColumn column : watched.values()) {
      if (column.isOutgrown()) {
        return true;
      }
    }
    return !fields.added().isEmpty();
  }

  /** The shapes that are no longer what the survey found. */
  OutgrownTypes widening() {
    Map<String, InferredType> shapes = new LinkedHashMap<>();
    for (Map.Entry<Integer, InferredColumn> column : watched.entrySet()) {
      if (column.getValue().hasChanged() || fields.added().contains(column.getKey())) {
        shapes.put(fields.name(column.getKey()), column.getValue().shape());
      }
    }
    return new OutgrownTypes(shapes, isOutgrown());
  }

  private void parse(byte[] bytes, CellBatch block, int column, ColumnVector vector) {
    int field = fields.fieldOf(column);
    if (field >= 0) {
      parsers[column].parse(bytes, block, field, vector);
    } else {
      for (int row = 0; row < block.rows; row++) {
        Vectors.setNull(vector, row);
      }
    }
  }

  private void parseOrFill(
      byte[] bytes, CellBatch block, int column, ColumnVector vector, ColumnDefault fallback) {
    int field = fields.fieldOf(column);
    // First, since parsing may turn a null marker into a missing cell.
    for (int row = 0; row < block.rows; row++) {
      lacking.set(row, field < 0 || Cell.is(block.cell(field, row), Cell.MISSING));
    }
    parse(bytes, block, column, vector);
    for (int row = 0; row < block.rows; row++) {
      if (lacking.get(row)) {
        String refusal = fallback.fill(vector, row);
        if (refusal != null) {
          block.refuse(row, -1, refusal);
        }
      }
    }
  }

  private InferredColumn watch(int field, InferredType known) {
    InferredColumn column = new InferredColumn(fields.name(field), known, context);
    watched.put(field, column);
    return column;
  }

  private void requireEmpty(byte[] bytes, CellBatch block, int field) {
    for (int row = 0; row < block.rows; row++) {
      if (Cell.length(Cell.trimmed(bytes, block.cell(field, row))) > 0) {
        context.extraField(block, row, field);
      }
    }
  }
}
