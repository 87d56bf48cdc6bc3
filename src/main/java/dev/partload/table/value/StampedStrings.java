package dev.partload.table.value;

/** Strings of which some are known to be equal: those that have the same stamp, in any batch. */
public final class StampedStrings extends LazyBytes {
  /** The stamp of a string of which nothing is known. */
  public static final int NONE = 0;

  /** One for each row, but only while {@link #hasStamps} holds. */
  public int[] stamps = new int[0];

  public boolean hasStamps;

  public StampedStrings(int capacity) {
    super(capacity);
  }

  @Override
  public void reset() {
    super.reset();
    hasStamps = false;
  }
}
