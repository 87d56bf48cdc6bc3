package dev.partload.expr.eval;

import dev.partload.io.BadInputException;

/** An expression has given up on one row of a batch. The other rows can be evaluated without it. */
public final class BadValueException extends RuntimeException {
  private final int row;

  public BadValueException(int row, BadInputException cause) {
    super(cause.getMessage(), cause);
    this.row = row;
  }

  public int row() {
    return row;
  }
}
