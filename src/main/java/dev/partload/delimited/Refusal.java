package dev.partload.delimited;

/** Stands in place of a value that does not fit, and says why. It is cheaper than an exception. */
final class Refusal {
  private final String reason;

  Refusal(String reason) {
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
