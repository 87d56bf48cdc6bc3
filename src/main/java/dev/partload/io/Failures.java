package dev.partload.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Gives any failure a message for users and an exit status. */
public final class Failures {
  private Failures() {}

  public static PartloadException explain(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof PartloadException explained) {
        return explained;
      }
      if (cause instanceof OutOfMemoryError) {
        return new SystemFailureException(
            "Out of memory, with a heap of "
                + (Runtime.getRuntime().maxMemory() >> 20)
                + " MB. Give it more: PARTLOAD_OPTS=-Xmx2g on one machine, or -D mapreduce.map.memory.mb and -D mapreduce.reduce.memory.mb on YARN.",
            failure);
      }
    }
    if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      return new SystemFailureException(describe(failure), failure);
    }
    if (failure instanceof InterruptedException) {
      return new SystemFailureException("Interrupted.", failure);
    }
    return new SystemFailureException(
        "An unexpected failure: " + describe(failure) + " --verbose shows where it happened.",
        failure);
  }

  /** One sentence, without the stack trace that a Hadoop server puts in its message. */
  public static String describe(Throwable failure) {
    // HDFS throws one exception from both a sync and the close after it, which try cannot join.
    if (failure instanceof IllegalArgumentException
        && failure.getCause() instanceof IOException twice) {
      return describe(twice);
    }
    Throwable shown =
        failure instanceof UncheckedIOException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    String message = shown.getMessage();
    String text = shown instanceof IOException && message != null ? message : shown.toString();
    text = text.lines().findFirst().orElse("").strip();
    if (shown instanceof AccessDeniedException) {
      text += ": permission denied";
    } else if (shown instanceof NoSuchFileException) {
      text += ": no such file or folder";
    }
    return text.endsWith(".") ? text : text + ".";
  }
}
