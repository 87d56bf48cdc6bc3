package dev.partload.commit;

import dev.partload.table.Partition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A step, with what was seen when it was planned.
 *
 * @param registered the partition, if the catalog has it
 * @param present whether its folder exists
 * @param listing what the folder holds. An append to a partition with statistics does not look
 */
record Planned(
    Step step,
    @Nullable Partition registered,
    boolean present,
    List<Store.Entry> listing,
    PartitionChange change) {}
