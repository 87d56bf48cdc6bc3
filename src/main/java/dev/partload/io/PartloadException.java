package dev.partload.io;

import org.jspecify.annotations.Nullable;

/** A failure that users read. Its message names the place, the cause and the way out. */
public abstract sealed class PartloadException extends RuntimeException
    permits SystemFailureException, UsageException, BadInputException, UnfinishedCommitException {
  PartloadException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public abstract int exitStatus();
}
