package dev.partload.io;

import org.apache.hadoop.util.ShutdownHookManager;

/** Something to do if the process is told to end, as by Ctrl-C, before this is closed. */
public final class ShutdownTask implements AutoCloseable {
  private final Runnable task;

  /** Tasks of higher priority run first. Hadoop closes its file systems at 10. */
  public ShutdownTask(Runnable task, int priority) {
    this.task = task;
    ShutdownHookManager.get().addShutdownHook(task, priority);
  }

  @Override
  public void close() {
    try {
      ShutdownHookManager.get().removeShutdownHook(task);
    } catch (IllegalStateException e) {
      // The process is ending, and runs the task.
    }
  }
}
