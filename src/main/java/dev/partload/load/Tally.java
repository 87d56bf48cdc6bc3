package dev.partload.load;

import dev.partload.delimited.RowCounts;

/** What became of the rows of a load. Read = written + rejected + filtered. */
public record Tally(RowCounts input, long written, long rejected, long filtered) {
  public static final Tally NONE = new Tally(RowCounts.NONE, 0, 0, 0);

  public long read() {
    return input.rows();
  }

  Tally withNothingWritten() {
    return new Tally(input, 0, rejected, filtered);
  }
}
