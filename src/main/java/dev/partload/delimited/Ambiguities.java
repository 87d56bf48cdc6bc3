package dev.partload.delimited;

import dev.partload.delimited.token.Backslashes;
import dev.partload.delimited.token.Cell;
import dev.partload.delimited.token.CellBatch;
import dev.partload.delimited.token.Dialect;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the rows of a block that another dialect would read as well, and to other values. */
final class Ambiguities {
  private static final Pattern SPARKS_NAME =
      Pattern.compile("part-\\d+-(tid-\\d+-)?\\p{XDigit}{8}-[\\p{XDigit}_-]+[.-]c\\d{3}[^/]*$");

  private Ambiguities() {}

  /** Two stray quotes make one field of all the rows between them. */
  static void refuseSwallowedRows(byte[] bytes, CellBatch block, Dialect dialect) {
    for (int row = 0; block.line - block.lines[0] > block.rows && row < block.rows; row++) {
      long lines = (row + 1 < block.rows ? block.lines[row + 1] : block.line) - block.lines[row];
      if (lines > 1 && hasWholeLines(bytes, block, row, dialect)) {
        block.problems[row] = null;
        block.refuseWhole(
            row,
            "a quoted field spans lines that are each a whole row; if quotes are ordinary text give --quote none, and if this is one row give --quote '\"'");
      }
    }
  }

  static void refuseEscapes(byte[] bytes, CellBatch block, Dialect dialect) {
    int end = block.ends[block.rows - 1];
    int row = 0;
    for (int at = Backslashes.next(bytes, block.starts[0], end);
        at < end;
        at = Backslashes.next(bytes, block.ends[row], end)) {
      while (block.ends[row] <= at) {
        row++;
      }
      if (!hasQuotes(block, row)
          && Backslashes.in(bytes, block.starts[row], block.ends[row], dialect)
              == Backslashes.ESCAPES) {
        block.problems[row] = null;
        block.refuseWhole(
            row,
            "its backslashes look like escapes; say whose they are with --dialect postgres, mysql or redshift, or give --escape none to keep them");
      }
    }
  }

  /** Whether the file has the name that Spark gives to its output. */
  static boolean isSparks(String file) {
    return SPARKS_NAME.matcher(file).find();
  }

  /** Spark doubles a backslash in quotes, unless it was told to double quotes instead. */
  static void refuseSparksEscapes(byte[] bytes, CellBatch block) {
    int end = block.ends[block.rows - 1];
    int row = 0;
    for (int at = Backslashes.next(bytes, block.starts[0], end);
        at < end;
        at = Backslashes.next(bytes, block.ends[row], end)) {
      while (block.ends[row] <= at) {
        row++;
      }
      for (int field = 0; block.problems[row] == null && field < block.width; field++) {
        long cell = block.cell(field, row);
        if (Cell.is(cell, Cell.QUOTED) && hasOnlyPairs(Cell.text(bytes, cell))) {
          block.refuseWhole(
              row,
              "the file is named as Spark's are, and Spark writes a backslash in quotes as two; give --dialect spark to read them as one, or --escape none to keep both");
        }
      }
    }
  }

  private static boolean hasOnlyPairs(String field) {
    String rest = field.replace("\\\\", "");
    return rest.length() < field.length() && !rest.contains("\\") && !rest.contains("\"");
  }

  /** Dumps that escape do not quote. */
  private static boolean hasQuotes(CellBatch block, int row) {
    return IntStream.range(0, block.width)
        .anyMatch(field -> Cell.is(block.cell(field, row), Cell.QUOTED));
  }

  /** Whether a record has several lines, of which the first and the last would each be a row. */
  private static boolean hasWholeLines(byte[] bytes, CellBatch block, int row, Dialect dialect) {
    int lines = 0;
    int fields = 0;
    int end = block.ends[row];
    for (int at = block.starts[row], separators = 0; at < end; at++) {
      separators += dialect.hasSeparatorAt(bytes, at, end) ? 1 : 0;
      if (at == end - 1 || dialect.lineEndAt(bytes, at, end) == 1) {
        fields = separators + 1;
        separators = 0;
        if (lines++ == 0 && fields != block.width) {
          return false;
        }
      }
    }
    return lines > 1 && fields == block.width && block.width > 1;
  }
}
