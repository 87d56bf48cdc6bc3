package dev.partload.target.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One look at a table, taken without its lock.
 *
 * @param recent the last loads, newest first
 * @param holder who has the lock
 * @param unfinished a load that has passed its commit point
 */
public record TableStatus(
    List<Receipt> recent,
    @Nullable Worker holder,
    @Nullable Receipt unfinished,
    List<Worker> staging) {
  /** The lock's holder or a staging folder, and whether its process seems to be alive. */
  public record Worker(String name, boolean alive) {}

  /** Whether a process has died and left something behind. */
  public boolean needsRecovery() {
    boolean stuck = holder == null ? unfinished != null : !holder.alive();
    return stuck || !staging.stream().allMatch(Worker::alive);
  }
}
