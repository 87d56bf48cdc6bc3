package dev.partload.delimited;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a survey settled for a whole load.
 *
 * @param usualHead the head of the first file, which spares files like it a detection of their own
 * @param spelling for the columns that have none of their own
 * @param inferred the columns whose types come from their values, and what was seen of those
 */
record Findings(
    @Nullable FileHead usualHead,
    Spelling spelling,
    Map<String, Spelling> spellings,
    Map<String, Shape> inferred)
    implements Serializable {
  static final Findings NONE = new Findings(null, Spelling.UNSETTLED, Map.of(), Map.of());

  Spelling spelling(String column) {
    return spellings.getOrDefault(column, spelling);
  }

  /** A file with another separator has another source, and may spell its values in another way. */
  boolean speakFor(FileHead head) {
    return usualHead == null
        || Arrays.equals(usualHead.dialect().separator(), head.dialect().separator());
  }
}
