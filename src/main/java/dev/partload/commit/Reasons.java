package dev.partload.commit;

import dev.partload.io.Failures;
import dev.partload.io.SystemFailureException;
import java.io.IOException;

/** Failures of the file system or the catalog, in words for users. */
final class Reasons {
  /** Work that changes nothing if it fails. */
  interface Work<T> {
    T run() throws IOException;
  }

  private Reasons() {}

  static <T> T orFail(String what, Work<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw unchanged(what, e);
    }
  }

  static SystemFailureException unchanged(String what, Exception cause) {
    return new SystemFailureException(
        "Could not "
            + what
            + ": "
            + Failures.describe(cause)
            + "\nNothing was changed. Mend the cause and run again.",
        cause);
  }
}
