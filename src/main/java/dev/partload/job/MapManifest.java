package dev.partload.job;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What one mapper did.
 *
 * @param rowsByPartition only in a dry run; otherwise the reducers tell
 */
record MapManifest(
    List<RangeReport> ranges,
    long rowsFiltered,
    long rowsKept,
    long valuesNulled,
    Map<String, Long> rowsByPartition)
    implements Serializable {}
