package dev.partload.catalog.metastore;

import static dev.partload.catalog.MetastoreSetting.BATCH_SIZE;
import static dev.partload.catalog.MetastoreSetting.CALL_RETRIES;
import static dev.partload.catalog.MetastoreSetting.CONNECT_ROUNDS;
import static dev.partload.catalog.MetastoreSetting.RETRY_DELAY;
import static dev.partload.catalog.MetastoreSetting.SASL;
import static java.util.stream.Collectors.joining;

import dev.partload.io.Messages;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Calls to whichever metastore answers. A call is repeated on the next if its connection fails. */
final class Connection implements Closeable {
  /** It must be safe to repeat: the answer may have been lost, not the request. */
  interface Call<T> {
    T on(Client client) throws TException;
  }

  /** A call with no result. */
  interface Command {
    void on(Client client) throws TException;

    default Call<Client> asCall() {
      return client -> {
        on(client);
        return client;
      };
    }
  }

  /** The metastore got the call, and answered with an error. */
  static final class Refused extends IOException {
    private final String reason;

    Refused(String message, TException cause) {
      super(message, cause);
      reason = why(cause);
    }

    /** The server's own words. */
    String reason() {
      return reason;
    }
  }

  private static final int LONGEST_REASON = 400;

  private final List<Address> addresses;
  private final Dialer dialer;
  private final int rounds;
  private final int retries;
  private final int batchSize;
  private final Duration delay;
  private int current;
  private @Nullable Client client;

  Connection(String uris, Configuration conf) {
    addresses = Address.parseList(uris);
    dialer = new Dialer(conf);
    rounds = Math.max(1, CONNECT_ROUNDS.count(conf));
    retries = CALL_RETRIES.count(conf);
    batchSize = Math.max(1, BATCH_SIZE.count(conf));
    delay = RETRY_DELAY.time(conf);
  }

  String uris() {
    return addresses.stream().map(Address::toString).collect(joining(","));
  }

  /** The owner of what we create. */
  String user() throws IOException {
    return dialer.user();
  }

  <T> List<List<T>> batches(Collection<T> items) {
    List<T> all = List.copyOf(items);
    List<List<T>> batches = new ArrayList<>();
    for (int from = 0; from < all.size(); from += batchSize) {
      batches.add(all.subList(from, Math.min(all.size(), from + batchSize)));
    }
    return batches;
  }

  void run(String purpose, Command command) throws IOException {
    call(purpose, command.asCall());
  }

  /** The purpose completes the sentence "The metastore failed to". */
  <T> T call(String purpose, Call<T> call) throws IOException {
    return call(purpose, call, retries);
  }

  /** For a command that is not safe to repeat. */
  void runOnce(String purpose, Command command) throws IOException {
    call(purpose, command.asCall(), 0);
  }

  private synchronized <T> T call(String purpose, Call<T> call, int mostRetries)
      throws IOException {
    for (int attempt = 0; ; attempt++) {
      Client connected = connect();
      try {
        return call.on(connected);
      } catch (TException e) {
        String failure =
            "The metastore at " + addresses.get(current) + " failed to " + purpose + ": " + why(e);
        // Errors that the interface declares are Thrift structs. Others leave the stream in doubt.
        if (e instanceof TBase) {
          throw new Refused(failure, e);
        }
        failOver();
        if (attempt >= mostRetries) {
          throw new IOException(failure + ". Check that it is up, and run again.", e);
        }
      }
    }
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.getInputProtocol().getTransport().close();
      client = null;
    }
  }

  private Client connect() throws IOException {
    Set<String> failures = new LinkedHashSet<>();
    for (long attempt = 0; client == null; attempt++) {
      if (attempt == (long) rounds * addresses.size()) {
        throw unreachable(failures);
      }
      if (attempt > 0 && attempt % addresses.size() == 0) {
        pause();
      }
      try {
        client = dialer.open(addresses.get(current));
      } catch (TException e) {
        failures.add(addresses.get(current) + " (" + why(e) + ")");
        failOver();
      }
    }
    return client;
  }

  private void failOver() {
    close();
    current = (current + 1) % addresses.size();
  }

  private void pause() throws InterruptedIOException {
    try {
      Thread.sleep(Math.max(0, delay.toMillis()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped while waiting for the metastore.");
    }
  }

  private IOException unreachable(Set<String> failures) {
    return new IOException(
        "Cannot connect to the metastore at "
            + String.join(" or ", failures)
            + ". Check the address and that it is up. "
            + (dialer.usesSasl()
                ? "Check also that your ticket or token is valid, and the metastore's principal."
                : "If it uses Kerberos, set " + SASL.key() + "=true."));
  }

  /** Servers put whole stack traces and SQL statements into their messages. */
  private static String why(TException e) {
    String message = e.getMessage() == null ? e.getClass().getSimpleName() : e.getMessage();
    String line = message.strip().lines().findFirst().orElse("");
    line = line.replaceFirst("^(java\\.[\\w.]+: )+", "").replaceFirst("\\.$", "");
    return Messages.printable(
        line.length() > LONGEST_REASON ? line.substring(0, LONGEST_REASON) + "..." : line);
  }
}
