package dev.partload.job.map;

import dev.partload.job.input.RangeReport;
import dev.partload.target.WrittenFile;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What one mapper did.
 *
 * @param rowsByPartition only in a dry run; otherwise the reducers tell
 * @param files none unless the job has no reducers
 */
public record MapManifest(
    List<RangeReport> ranges,
    long rowsFiltered,
    long rowsKept,
    long valuesNulled,
    long valuesCut,
    Map<String, Long> rowsByPartition,
    RowShares shares,
    List<WrittenFile> files)
    implements Serializable {}
