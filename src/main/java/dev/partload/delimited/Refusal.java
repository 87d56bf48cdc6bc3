package dev.partload.delimited;

/** Stands in place of a value that does not fit, and says why. It is cheaper than an exception. */
final class Refusal {
  /** What would have to be otherwise for the value to be read. */
  enum Obstacle {
    THE_VALUE,
    DECIMAL_MARK,
    DAY_ORDER
  }

  private final String reason;
  private final Obstacle obstacle;

  Refusal(String reason) {
    this(reason, Obstacle.THE_VALUE);
  }

  Refusal(String reason, Obstacle obstacle) {
    this.reason = reason;
    this.obstacle = obstacle;
  }

  String reason() {
    return reason;
  }

  Obstacle obstacle() {
    return obstacle;
  }
}
