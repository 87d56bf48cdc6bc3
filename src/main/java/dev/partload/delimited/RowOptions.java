package dev.partload.delimited;

import java.io.Serializable;
import java.util.Set;

/**
 * How the fields of a record are matched to columns.
 *
 * @param mentionedColumns those that the command speaks of, which show a header for what it is
 */
record RowOptions(
    ReadOptions.Header header,
    Set<String> mentionedColumns,
    ReadOptions.NewColumns newColumns,
    Missing missing,
    LastColumn lastColumn,
    Totals totals)
    implements Serializable {
  /** What becomes of a column that a row or a header lacks. */
  enum Missing {
    FAIL,
    NULL
  }

  /** REST is Hive's serialization.last.column.takes.rest. */
  enum LastColumn {
    ONE_FIELD,
    REST
  }

  /** What becomes of a last row that looks like a {@link TotalsRow}. */
  enum Totals {
    REFUSED,
    KEPT
  }
}
