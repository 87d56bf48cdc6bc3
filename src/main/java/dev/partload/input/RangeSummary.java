package dev.partload.input;

import dev.partload.io.FileRange;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a task reports about one range of an input that it has read.
 *
 * @param range as it was given to the reader
 * @param header what must come before this file's bad records for them to load with the same
 *     options
 * @param footer what must come after them
 * @param typesSeen what the format needs for {@link SampledInput#widenedBy}
 * @param disproof the first bad row that has its day and month, or its decimal mark, the other way
 *     than was detected. Then rows that passed may have been misread, so the load must fail
 *     whatever its budget
 */
public record RangeSummary(
    FileRange range,
    RowCounts counts,
    byte[] header,
    byte[] footer,
    ReadSpan span,
    Serializable typesSeen,
    @Nullable Reject disproof)
    implements Serializable {
  /** For input that has no footer. */
  public RangeSummary(
      FileRange range,
      RowCounts counts,
      byte[] header,
      ReadSpan span,
      Serializable typesSeen,
      @Nullable Reject disproof) {
    this(range, counts, header, new byte[0], span, typesSeen, disproof);
  }

  /**
   * Whether the file's {@link SplitChain} is sure not to hold, so that the job may as well stop.
   */
  public boolean breaksChain() {
    return span.outcome() == ReadSpan.Outcome.CUT;
  }
}
