package dev.partload.io;

import org.jspecify.annotations.Nullable;

/** A wrong call or statement. The table is unchanged. */
public final class UsageException extends PartloadException {
  public UsageException(String message) {
    this(message, null);
  }

  public UsageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public int exitStatus() {
    return 2;
  }
}
