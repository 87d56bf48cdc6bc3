package dev.partload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.Messages;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;

/**
 * The standard streams, in UTF-8 whatever the locale.
 *
 * @param columns the width of the screen behind standard error, or 0 if that is a log
 */
public record Terminal(InputStream in, PrintStream out, PrintStream err, int columns) {
  static Terminal ofThisProcess() {
    // Java cannot ask about standard error, so the launcher does. Under hadoop jar it is a log.
    return new Terminal(
        System.in,
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 64 << 10),
            false,
            UTF_8),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Integer.getInteger("partload.columns", 0));
  }

  /** Prints a line of the result, with control characters escaped. */
  void result(String line) {
    out.println(Messages.printable(line));
  }

  /** Prints a note or an error, which may have several lines, with control characters escaped. */
  void note(String message) {
    out.flush();
    for (String line : message.split("\n", -1)) {
      err.println(Messages.printable(line));
    }
  }
}
