package dev.partload.target.log;

import dev.partload.target.PartitionChange;
import java.util.List;

/**
 * What an undo did, or would do.
 *
 * @param undone the commit that was named
 * @param wasUndoneBefore whether there was nothing left to do
 * @param partitions what comes back is {@code written}, and what goes is {@code replaced}
 */
public record UndoResult(
    Receipt undone, boolean wasUndoneBefore, List<PartitionChange> partitions) {}
