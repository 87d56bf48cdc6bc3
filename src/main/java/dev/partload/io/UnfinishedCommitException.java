package dev.partload.io;

import org.jspecify.annotations.Nullable;

/** A load passed its commit point but was not finished. A rerun or a recovery finishes it. */
public final class UnfinishedCommitException extends PartloadException {
  public UnfinishedCommitException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public int exitStatus() {
    return 4;
  }
}
