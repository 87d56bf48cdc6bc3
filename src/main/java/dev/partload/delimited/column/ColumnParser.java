package dev.partload.delimited.column;

import dev.partload.delimited.literal.ParseFailure;
import dev.partload.delimited.literal.ValueConventions;
import dev.partload.delimited.options.ValueOptions;
import dev.partload.delimited.token.Cell;
import dev.partload.delimited.token.CellBatch;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.Utf8;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Fills one column's vector from one field of a block, and applies the rules for nulls and misfits.
 */
public final class ColumnParser {
  private final ColumnType type;
  private final ParseContext context;
  private final CellParser cells;
  private final ValueParser values;
  private final NestedParser nested;
  private final @Nullable PartLimit partLimit;
  private final boolean trims;
  private final boolean markersPassForValues;
  private final @Nullable InferredColumn inferred;
  private @Nullable ColumnVector trial;

  /** Set if an earlier load inferred the column, which must then take no code for a number. */
  private final @Nullable TypeInference codes;

  public ColumnParser(Column column, ParseContext context, @Nullable InferredColumn inferred) {
    ValueOptions options = context.options().values;
    ValueConventions spelling = context.options().spelling(column.name());
    this.type = column.type();
    this.context = context;
    this.inferred = inferred;
    codes =
        inferred == null
                && context.options().isStrict()
                && context.options().feed.hasInferred(column)
                && TypeInference.isNumber(type)
            ? context.shapeReader(spelling)
            : null;
    markersPassForValues = context.nulls().canPassFor(type);
    cells =
        type.isNested() && !markersPassForValues
            ? new NestedCellParser(type, 1, context, part -> primitives(part, spelling))
            : primitives(type, spelling);
    values = context.valueReader(spelling);
    nested = new NestedParser(context, values);
    partLimit = type.isNested() ? new PartLimit(column, context) : null;
    trims = options.trimmedColumns().contains(column.name());
  }

  /** Whether a cell is plainly of the column's type, which is much quicker to tell than its own. */
  public boolean takes(byte[] bytes, CellBatch block, int field, int row) {
    if (trial == null) {
      trial = Vectors.create(type, 1);
    }
    return cells.parse(bytes, block.cells, field * block.stride + row, 1, trial, context.misses(1))
        == 0;
  }

  public void parse(byte[] bytes, CellBatch block, int field, ColumnVector vector) {
    clear(vector);
    if (trims) {
      block.trim(bytes, field);
    }
    if (markersPassForValues) {
      removeMarkers(bytes, block, field);
    }
    if (partLimit != null) {
      partLimit.check(bytes, block, field);
    }
    int[] misses = context.misses(block.rows);
    int missed = cells.parse(bytes, block.cells, field * block.stride, block.rows, vector, misses);
    for (int i = 0; i < missed; i++) {
      int row = misses[i];
      long cell = block.cell(field, row);
      if (context.nulls().covers(bytes, cell, type)
          || (inferred != null && !inferred.holds(bytes, cell))) {
        Vectors.setNull(vector, row);
      } else if (codes != null && codes.isCode(context.typedText(bytes, cell))) {
        block.refuse(row, field, TypeInference.CODE_AMONG_NUMBERS);
        Vectors.setNull(vector, row);
      } else if (!type.isText() || !setText(bytes, cell, (BytesColumnVector) vector, row)) {
        Object value =
            type.isNested() ? nested.read(bytes, cell, type) : values.read(bytes, cell, type);
        if (value instanceof ParseFailure refusal) {
          if (values.disprovesSpelling(refusal)) {
            block.markDisproof(row);
          }
          block.refuse(row, field, refusal.reason());
          value = null;
        }
        Values.set(vector, type, row, value);
      }
    }
  }

  private CellParser primitives(ColumnType type, ValueConventions spelling) {
    Typing typing =
        context.options().values.rules() == ValueOptions.Rules.HIVE
            ? Typing.HIVE
            : inferred == null && codes == null ? Typing.DECLARED : Typing.INFERRED;
    return switch (type.kind()) {
      case BOOLEAN -> new BooleanParser(typing);
      case TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DECIMAL ->
          new NumberParser(type, spelling.decimalMark(), typing);
      case STRING, CHAR, VARCHAR -> new TextParser(type, context.nulls());
      case DATE, TIMESTAMP -> new TimeParser(type, spelling, typing, inferred, context);
      case VOID, BINARY, ARRAY, MAP, STRUCT -> CellParser.NONE;
    };
  }

  private void clear(ColumnVector vector) {
    if (type.isNested()) {
      vector.reset();
    } else if (!vector.noNulls) {
      Arrays.fill(vector.isNull, false);
      vector.noNulls = true;
    }
  }

  private void removeMarkers(byte[] bytes, CellBatch block, int field) {
    for (int slot = field * block.stride; slot < field * block.stride + block.rows; slot++) {
      if (context.nulls().covers(bytes, block.cells[slot], type)) {
        block.cells[slot] = Cell.MISSING;
      }
    }
  }

  /** Stores text without making a string of it. Returns false if it is too long. */
  private boolean setText(byte[] bytes, long cell, BytesColumnVector vector, int row) {
    byte[] text = bytes;
    int start = Cell.start(cell);
    int end = Cell.end(cell);
    if (Cell.is(cell, Cell.ESCAPED)) {
      ByteBuilder unescaped = context.unescaped();
      start = unescaped.size();
      context.dialect().unescape(bytes, cell, unescaped);
      text = unescaped.array();
      end = unescaped.size();
    }
    while (type.kind() == ColumnType.Kind.CHAR && end > start && text[end - 1] == ' ') {
      end--;
    }
    vector.setRef(row, text, start, end - start);
    return type.kind() == ColumnType.Kind.STRING
        || Utf8.characters(text, start, end) <= type.precision();
  }
}
