package dev.partload.format;

/**
 * What one writer may use.
 *
 * @param memoryBytes the most that it buffers, as a row group or stripe
 * @param threads the cores that no other task is using, its own included
 */
public record WriterResources(long memoryBytes, int threads) {}
