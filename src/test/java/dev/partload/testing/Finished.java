package dev.partload.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A command that has run to its end. */
public record Finished(int status, String out, String err) {
  private static final int PATIENCE_MINUTES = 10;

  /** Runs it with no input. */
  public static Finished run(ProcessBuilder command) throws IOException {
    Path out = Files.createTempFile("partload-out", ".txt");
    Path err = Files.createTempFile("partload-err", ".txt");
    Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
        throw new AssertionError("A command did not end. It printed:\n" + text(err));
      }
      return new Finished(process.exitValue(), text(out), text(err));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      Server.kill(process);
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** Returns what it printed on standard output. */
  public String expectSuccess() {
    if (status != 0) {
      throw new AssertionError("A command ended with status " + status + ":\n" + out + err);
    }
    return out;
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
