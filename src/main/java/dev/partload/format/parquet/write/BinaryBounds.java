package dev.partload.format.parquet.write;

import dev.partload.table.value.LittleEndian;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The bounds of strings, bytes or long decimals. Parquet gives INT96 no order, so it has none. Nor
 * has a uuid: Iceberg's Java readers compare those as signed numbers, and would pass over rows.
 */
final class BinaryBounds implements Bounds<BinaryValues> {
  /** Longer bounds are left out, as parquet-java does, since each reader parses the footer. */
  private static final int LONGEST = 2048;

  private final boolean hasOrder;

  /** Makes a value's first word sort as a long. A decimal's is signed already. */
  private final long bias;

  private byte @Nullable [] min;
  private byte @Nullable [] max;
  private long minWord = Long.MAX_VALUE;
  private long maxWord = Long.MIN_VALUE;

  BinaryBounds(SchemaElement element) {
    hasOrder =
        element.type != Type.INT96
            && !(element.isSetLogicalType() && element.logicalType.isSetUUID());
    bias = element.isSetPrecision() ? 0 : Long.MIN_VALUE;
  }

  @Override
  public void widen(BinaryValues values) {
    if (!hasOrder) {
      return;
    }
    byte[] bytes = values.array();
    for (int i = 0; i < values.stored(); i++) {
      int start = values.start(i);
      int end = values.end(i);
      long word =
          Long.reverseBytes(
                  LittleEndian.firstBytes(LittleEndian.getLong(bytes, start), end - start))
              ^ bias;
      if (word <= minWord || word >= maxWord) {
        consider(word, bytes, start, Math.min(end, start + LONGEST + 1));
      }
    }
  }

  @Override
  public void moveTo(Statistics statistics) {
    if (min != null && max != null && min.length <= LONGEST && max.length <= LONGEST) {
      statistics.setMin_value(min).setMax_value(max);
    }
    min = null;
    max = null;
    minWord = Long.MAX_VALUE;
    maxWord = Long.MIN_VALUE;
  }

  private void consider(long word, byte[] bytes, int start, int end) {
    if (min == null
        || word < minWord
        || (word == minWord && compareRest(bytes, start, end, min) < 0)) {
      min = Arrays.copyOfRange(bytes, start, end);
      minWord = word;
    }
    if (max == null
        || word > maxWord
        || (word == maxWord && compareRest(bytes, start, end, max) > 0)) {
      max = Arrays.copyOfRange(bytes, start, end);
      maxWord = word;
    }
  }

  /**
   * For a value whose first word is the bound's, as is true of every path or URL in some columns.
   */
  private static int compareRest(byte[] bytes, int start, int end, byte[] bound) {
    int lastWord = Math.min(end - start, bound.length) - Long.BYTES;
    for (int at = Long.BYTES; at <= lastWord; at += Long.BYTES) {
      long own = LittleEndian.getLong(bytes, start + at);
      long other = LittleEndian.getLong(bound, at);
      if (own != other) {
        return Long.compareUnsigned(Long.reverseBytes(own), Long.reverseBytes(other));
      }
    }
    return Arrays.compareUnsigned(bytes, start, end, bound, 0, bound.length);
  }
}
