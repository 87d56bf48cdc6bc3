package dev.partload.delimited;

import dev.partload.table.ByteBuilder;
import dev.partload.table.ColumnType;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** What the parsers of all columns share while they read files of one dialect. */
final class ParseContext {
  private final ReadOptions options;
  private final Dialect dialect;
  private final Nulls nulls;
  private final Tally tally;
  private final int[] misses = new int[VectorizedRowBatch.DEFAULT_SIZE];
  private final ByteBuilder unescaped = new ByteBuilder(1024);

  /** One for each spelling, made when it is first needed. */
  private final ValueReader[] valueReaders = new ValueReader[Spelling.COUNT];

  private final ShapeReader[] shapeReaders = new ShapeReader[Spelling.COUNT];

  private @Nullable MonthTable months;

  ParseContext(ReadOptions options, Dialect dialect, Tally tally) {
    this.options = options;
    this.dialect = dialect;
    this.tally = tally;
    nulls = new Nulls(options.values, dialect.preset());
  }

  ReadOptions options() {
    return options;
  }

  Dialect dialect() {
    return dialect;
  }

  Nulls nulls() {
    return nulls;
  }

  /** Room for the rows that a fast path leaves. */
  int[] misses() {
    return misses;
  }

  /** The batch's texts that differ from their cells. */
  ByteBuilder unescaped() {
    return unescaped;
  }

  MonthTable months() {
    if (months == null) {
      months = new MonthTable();
    }
    return months;
  }

  ValueReader valueReader(Spelling spelling) {
    if (valueReaders[spelling.index()] == null) {
      valueReaders[spelling.index()] = new ValueReader(options.values, dialect, spelling, tally);
    }
    return valueReaders[spelling.index()];
  }

  ShapeReader shapeReader(Spelling spelling) {
    if (shapeReaders[spelling.index()] == null) {
      shapeReaders[spelling.index()] = new ShapeReader(options.values, spelling);
    }
    return shapeReaders[spelling.index()];
  }

  /** Deals with a value in a field that has no name and should be empty. */
  void extraField(RowBlock block, int row, int field) {
    if (options.isStrict()) {
      block.refuse(
          row, field, "this field has no name and no column; to drop it give --new-columns ignore");
    } else {
      tally.longRows++;
    }
  }

  /** The text of a cell for a type other than text, or null if it stands for NULL there. */
  @Nullable String typedText(byte[] bytes, long cell) {
    return nulls.covers(bytes, cell, ColumnType.BIGINT)
        ? null
        : dialect.text(bytes, Cell.trimmed(bytes, cell));
  }
}
