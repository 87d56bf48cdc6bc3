package dev.partload.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows of one batch that turn out bad after they were read. Each is reported once. */
public final class BadRows {
  private final RangeReader reader;
  private boolean[] bad = new boolean[0];

  /** For each row that passed the filter, its number in the batch as it was read. */
  private int @Nullable [] origins;

  private boolean any;

  BadRows(RangeReader reader) {
    this.reader = reader;
  }

  void startBatch(int rows, int @Nullable [] rowOrigins) {
    if (bad.length < rows) {
      bad = new boolean[rows];
    } else if (any) {
      Arrays.fill(bad, false);
    }
    any = false;
    origins = rowOrigins;
  }

  void add(int row, @Nullable String column, String reason) {
    if (bad[row]) {
      return;
    }
    bad[row] = true;
    any = true;
    try {
      reader.reject(origins == null ? row : origins[row], column, reason);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean has(int row) {
    return bad[row];
  }
}
