package dev.partload.io;

import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Tokens and passwords that this process holds. A server's complaint may repeat what it was sent.
 */
public final class Secrets {
  /** Hiding a shorter text would garble messages, and show what it is by the gaps. */
  private static final int SHORTEST = 6;

  /** The longest first, since one may hold another. */
  private static final Set<String> KNOWN =
      new ConcurrentSkipListSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  private Secrets() {}

  public static void add(String secret) {
    if (secret.length() >= SHORTEST) {
      KNOWN.add(secret);
    }
  }

  public static String hiddenIn(String text) {
    String hidden = text;
    for (String secret : KNOWN) {
      hidden = hidden.replace(secret, "***");
    }
    return hidden;
  }
}
