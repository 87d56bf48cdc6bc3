package dev.partload.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stands between a client and a real metastore, counts the calls, and breaks on cue. */
public final class Relay implements AutoCloseable {
  /** What happens to the chosen call. */
  public enum Fault {
    /** The server never gets it, nor any other until {@link #restore}. */
    GO_DOWN,
    /** The server carries it out, and then the connection breaks. */
    LOSE_ANSWER
  }

  private record Cue(String call, int number, Fault fault) {}

  private static final String CALL_HEADER = "\u0080\u0001\u0000\u0001\u0000\u0000\u0000";

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final int serverPort;
  private volatile Cue cue;
  private volatile boolean down;

  public Relay(Metastore metastore) throws IOException {
    serverPort = metastore.port();
    inBackground(this::accept);
  }

  public String uri() {
    return "thrift://127.0.0.1:" + listener.getLocalPort();
  }

  /** How often a Thrift call of this name has arrived. */
  public int count(String call) {
    return Collections.frequency(calls, call);
  }

  /** Arms a fault for the call of this name and number, counted from now and from 1. */
  public void at(String call, int number, Fault fault) {
    cue = new Cue(call, count(call) + number, fault);
  }

  public void restore() {
    down = false;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      inBackground(() -> relay(client));
    }
  }

  private void relay(Socket accepted) throws IOException {
    try (Socket client = accepted;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      AtomicBoolean loseAnswer = new AtomicBoolean();
      inBackground(() -> relayAnswers(server, client, loseAnswer));
      byte[] bytes = new byte[1 << 16];
      int length;
      while ((length = client.getInputStream().read(bytes)) > 0) {
        note(new String(bytes, 0, length, ISO_8859_1), loseAnswer);
        if (down) {
          return;
        }
        server.getOutputStream().write(bytes, 0, length);
      }
    }
  }

  /** A client waits for each answer, so a call always starts a fresh read. */
  private void note(String request, AtomicBoolean loseAnswer) {
    if (!request.startsWith(CALL_HEADER)) {
      return;
    }
    int start = CALL_HEADER.length() + 1;
    String call = request.substring(start, start + request.charAt(start - 1));
    calls.add(call);
    if (cue != null && cue.call.equals(call) && cue.number == count(call)) {
      down = cue.fault == Fault.GO_DOWN;
      loseAnswer.set(cue.fault == Fault.LOSE_ANSWER);
    }
  }

  private static void relayAnswers(Socket server, Socket client, AtomicBoolean loseAnswer)
      throws IOException {
    try (client) {
      byte[] bytes = new byte[1 << 16];
      int length;
      while ((length = server.getInputStream().read(bytes)) > 0 && !loseAnswer.get()) {
        client.getOutputStream().write(bytes, 0, length);
      }
    }
  }

  private interface Loop {
    void run() throws IOException;
  }

  private static void inBackground(Loop loop) {
    Thread thread =
        new Thread(
            () -> {
              try {
                loop.run();
              } catch (IOException closed) {
                // Each loop ends when its socket does.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
