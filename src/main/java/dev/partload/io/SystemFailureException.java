package dev.partload.io;

import org.jspecify.annotations.Nullable;

/** The job, file system or metastore failed. The table is unchanged, and a retry may work. */
public final class SystemFailureException extends PartloadException {
  public SystemFailureException(String message) {
    this(message, null);
  }

  public SystemFailureException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public int exitStatus() {
    return 1;
  }
}
