package dev.partload.format.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.StringWords;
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

  private final boolean isSigned;
  private byte @Nullable [] min;
  private byte @Nullable [] max;

  /** How many first bytes all values so far have in common, as paths or URLs do. 0 if under 8. */
  private int shared;

  // What follows those in each bound, as numbers that sort alike.
  private long minWord;
  private long maxWord;

  BinaryBounds(SchemaElement element) {
    hasOrder =
        element.type != Type.INT96
            && !(element.isSetLogicalType() && element.logicalType.isSetUUID());
    isSigned = element.isSetPrecision();
  }

  @Override
  public void widen(BinaryValues values) {
    if (!hasOrder || values.stored() == 0) {
      return;
    }
    if (min == null) {
      min = bound(values.array(), values.start(0), values.end(0));
      max = min;
      share(min.length);
    }
    for (int i = nextOutlier(values, 0); i < values.stored(); i = nextOutlier(values, i + 1)) {
      consider(values.array(), values.start(i), values.end(i));
    }
  }

  @Override
  public void moveTo(Statistics statistics) {
    if (min != null && max != null && min.length <= LONGEST && max.length <= LONGEST) {
      statistics.setMin_value(min).setMax_value(max);
    }
    min = null;
    max = null;
  }

  /** The next value that is not plainly between the bounds, or the end. */
  private int nextOutlier(BinaryValues values, int first) {
    byte[] bytes = values.array();
    for (int i = first; i < values.stored(); i++) {
      int start = values.start(i);
      int end = values.end(i);
      if (!hasSharedStart(bytes, start, end)) {
        return i;
      }
      long word = word(bytes, start, end);
      if (word <= minWord || word >= maxWord) {
        return i;
      }
    }
    return values.stored();
  }

  private void consider(byte[] bytes, int start, int end) {
    if (!hasSharedStart(bytes, start, end)) {
      share(Arrays.mismatch(bytes, start, end, requireNonNull(min), 0, shared));
    }
    long word = word(bytes, start, end);
    if (word < minWord
        || (word == minWord && compareRest(bytes, start, end, requireNonNull(min)) < 0)) {
      min = bound(bytes, start, end);
      minWord = word;
    }
    if (word > maxWord
        || (word == maxWord && compareRest(bytes, start, end, requireNonNull(max)) > 0)) {
      max = bound(bytes, start, end);
      maxWord = word;
    }
  }

  private boolean hasSharedStart(byte[] bytes, int start, int end) {
    return shared == 0
        || (end - start >= shared
            && StringWords.areEqual(bytes, start, requireNonNull(min), 0, shared));
  }

  private void share(int length) {
    shared = length < Long.BYTES ? 0 : length;
    minWord = wordOf(requireNonNull(min));
    maxWord = wordOf(requireNonNull(max));
  }

  private long wordOf(byte[] bound) {
    return word(Arrays.copyOf(bound, bound.length + Long.BYTES), 0, bound.length);
  }

  /** Only a decimal's first byte has a sign. */
  private long word(byte[] bytes, int start, int end) {
    int at = start + shared;
    long word =
        Long.reverseBytes(LittleEndian.firstBytes(LittleEndian.getLong(bytes, at), end - at));
    return isSigned && shared == 0 ? word : word ^ Long.MIN_VALUE;
  }

  private int compareRest(byte[] bytes, int start, int end, byte[] bound) {
    return Arrays.compareUnsigned(bytes, start + shared, end, bound, shared, bound.length);
  }

  private static byte[] bound(byte[] bytes, int start, int end) {
    return Arrays.copyOfRange(bytes, start, Math.min(end, start + LONGEST + 1));
  }
}
