package dev.partload.delimited;

/** The counts of one range, as they grow. */
final class Tally {
  long rows;
  long blankRows;
  long valuesNulled;
  long valuesCut;
  long shortRows;
  long longRows;

  RowCounts counts() {
    return new RowCounts(rows, blankRows, valuesNulled, valuesCut, shortRows, longRows);
  }

  void reset() {
    rows = blankRows = valuesNulled = valuesCut = shortRows = longRows = 0;
  }
}
