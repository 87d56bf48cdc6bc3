package dev.partload.target.log;

import dev.partload.target.LoadedFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A commit, and whether it can be taken back.
 *
 * @param partitions the names of those that it changed
 * @param undoes the commit that it took back
 * @param undoneBy the commit that took it back
 * @param obstacle why it cannot be undone, or null if the receipts show no reason
 */
public record HistoryEntry(
    Receipt receipt,
    List<LoadedFile> inputs,
    List<String> partitions,
    @Nullable Receipt undoes,
    @Nullable Receipt undoneBy,
    @Nullable String obstacle) {}
