package dev.partload.io;

import org.jspecify.annotations.Nullable;

/** Bad input, or a limit was passed. The table is unchanged. */
public final class BadInputException extends PartloadException {
  public BadInputException(String message) {
    this(message, null);
  }

  public BadInputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public int exitStatus() {
    return 3;
  }
}
