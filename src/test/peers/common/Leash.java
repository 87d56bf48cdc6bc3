import java.io.IOException;
import java.io.OutputStream;

/** Ties a server to the test that started it, even if that test's JVM is killed. */
final class Leash {
  interface Server {
    void run() throws Throwable;
  }

  private Leash() {}

  /** Runs the server until it fails or standard input ends. */
  static void serve(Server server) {
    Thread watcher = new Thread(Leash::awaitEndOfInput, "leash");
    watcher.start();
    try {
      server.run();
    } catch (Throwable failure) {
      failure.printStackTrace();
      die();
    }
  }

  /** Halts, because the servers' threads and shutdown hooks would take their time. */
  static void die() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(1);
  }

  private static void awaitEndOfInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      e.printStackTrace();
    }
    die();
  }
}
