package dev.partload.delimited.column;

import dev.partload.delimited.token.Cell;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Parses booleans, numbers or times in any spelling. Each type has tight loops for its commonest
 * ones, which go over a block first for as long as that pays.
 */
abstract class LiteralParser implements CellParser {
  /** How long a loop that left most rows is passed over. */
  static final int BLOCKS_OF_REST = 32;

  /** How many of a block's first cells tell what the others are like. */
  static final int MODELS = 8;

  final Typing typing;

  private int resting;

  LiteralParser(Typing typing) {
    this.typing = typing;
  }

  /** As {@link #parse}, but it may leave any row. */
  abstract int parseCommon(
      byte[] bytes, long[] cells, int first, int rows, ColumnVector vector, int[] misses);

  /** Stores a text that has no spaces around it, if it fits the type and the {@link Typing}. */
  abstract boolean store(byte[] bytes, int start, int end, ColumnVector vector, int row);

  /** A cell that the others are likely to resemble: of the first few, the longest. */
  static long model(long[] cells, int first, int rows) {
    long model = Cell.MISSING;
    for (int row = 0; row < rows && (row < MODELS || Cell.length(model) == 0); row++) {
      model = Cell.length(cells[first + row]) > Cell.length(model) ? cells[first + row] : model;
    }
    return model;
  }

  @Override
  public final int parse(
      byte[] bytes, long[] cells, int first, int rows, ColumnVector vector, int[] misses) {
    int left;
    if (resting > 0) {
      resting--;
      left = CellParser.leaveAll(rows, misses);
    } else {
      left = parseCommon(bytes, cells, first, rows, vector, misses);
      resting = left > rows - rows / 4 ? BLOCKS_OF_REST : 0;
    }
    return storeEach(bytes, cells, first, vector, misses, left);
  }

  /** Takes the rows that were left, and lists those that it leaves too. */
  private int storeEach(
      byte[] bytes, long[] cells, int first, ColumnVector vector, int[] misses, int left) {
    int missed = 0;
    for (int i = 0; i < left; i++) {
      int row = misses[i];
      long cell = cells[first + row];
      if (Cell.length(cell) > 0
          && (bytes[Cell.start(cell)] <= ' ' || bytes[Cell.end(cell) - 1] <= ' ')
          && typing != Typing.HIVE) {
        cell = Cell.trimmed(bytes, cell);
      }
      if (Cell.length(cell) == 0
          || Cell.is(cell, Cell.ESCAPED)
          || !store(bytes, Cell.start(cell), Cell.end(cell), vector, row)) {
        misses[missed++] = row;
      }
    }
    return missed;
  }
}
