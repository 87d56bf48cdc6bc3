package dev.partload.table.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.parquet.format.Type;

/**
 * Decimals of more than 18 digits. Each is its unscaled value at the column's scale, in two longs,
 * where Hive's own vector has an object for each row.
 */
public final class WideDecimalVector extends ColumnVector {
  /** The most bytes that a value takes in two's complement. */
  public static final int BYTES = 2 * Long.BYTES;

  public final int scale;
  public long[] high;
  public long[] low;

  private final byte[] scratch = new byte[BYTES + Long.BYTES];

  public WideDecimalVector(int capacity, int scale) {
    super(Type.DECIMAL, capacity);
    this.scale = scale;
    high = new long[capacity];
    low = new long[capacity];
  }

  public BigDecimal get(int row) {
    putBytes(row, BYTES, scratch, 0);
    return new BigDecimal(new BigInteger(scratch, 0, BYTES), scale);
  }

  /** Stores a value that fits the column. */
  public void set(int row, BigDecimal value) {
    BigInteger unscaled = value.setScale(scale).unscaledValue();
    high[row] = unscaled.shiftRight(Long.SIZE).longValue();
    low[row] = unscaled.longValue();
  }

  /** Stores an unscaled value, with so many zeros after it. */
  public void setScaled(int row, long valueHigh, long valueLow, int places) {
    high[row] = Int128.scaledHigh(valueHigh, valueLow, places);
    low[row] = Int128.scaledLow(valueLow, places);
  }

  /** Divides a value that is not negative by ten, and returns whether that left nothing over. */
  public boolean dropZero(int row) {
    long upper = (high[row] % 10) << 32 | low[row] >>> 32;
    long lower = (upper % 10) << 32 | (low[row] & 0xffff_ffffL);
    high[row] /= 10;
    low[row] = (upper / 10) << 32 | lower / 10;
    return lower % 10 == 0;
  }

  public void negate(int row) {
    high[row] = Int128.negatedHigh(high[row], low[row]);
    low[row] = -low[row];
  }

  /** Stores an unscaled value in two's complement, highest byte first. */
  public void setBytes(int row, byte[] bytes, int start, int length) {
    if (length > Long.BYTES && length <= BYTES) {
      high[row] =
          Long.reverseBytes(LittleEndian.getLong(bytes, start)) >> (Byte.SIZE * (BYTES - length));
      low[row] = Long.reverseBytes(LittleEndian.getLong(bytes, start + length - Long.BYTES));
      return;
    }
    long top = length == 0 ? 0 : bytes[start] >> 7;
    long bottom = top;
    for (int at = start; at < start + length; at++) {
      top = top << 8 | bottom >>> 56;
      bottom = bottom << 8 | (bytes[at] & 0xff);
    }
    high[row] = top;
    low[row] = bottom;
  }

  /** The fewest bytes that hold the unscaled value in two's complement. */
  public int byteLength(int row) {
    long sign = high[row] >> 63;
    int spare = Long.numberOfLeadingZeros(high[row] ^ sign);
    spare += spare == Long.SIZE ? Long.numberOfLeadingZeros(low[row] ^ sign) : 0;
    return (2 * Long.SIZE - spare) / Byte.SIZE + 1;
  }

  /**
   * Writes the unscaled value in 1 to 16 bytes, highest first, and returns their end. It may spoil
   * a word past that.
   */
  public int putBytes(int row, int length, byte[] out, int at) {
    int unused = -Byte.SIZE * length;
    if (length > Long.BYTES) {
      LittleEndian.putLong(out, at, Long.reverseBytes(high[row] << unused));
      LittleEndian.putLong(out, at + length - Long.BYTES, Long.reverseBytes(low[row]));
    } else {
      LittleEndian.putLong(out, at, Long.reverseBytes(low[row] << unused));
    }
    return at + length;
  }

  /** For the libraries that take Hive's own decimals. */
  public void copyTo(int row, HiveDecimalWritable target) {
    target.setFromBigIntegerBytesAndScale(
        scratch, 0, putBytes(row, byteLength(row), scratch, 0), scale);
  }

  /** By value, whatever the scales. */
  public int compare(int row, WideDecimalVector other, int otherRow) {
    return scale == other.scale
        ? Int128.compare(high[row], low[row], other.high[otherRow], other.low[otherRow])
        : get(row).compareTo(other.get(otherRow));
  }

  /** Adds a value of the same scale, and returns whether the sum has at most so many digits. */
  public boolean add(int row, WideDecimalVector other, int otherRow, int precision) {
    long top = high[row] + other.high[otherRow] + Int128.carry(low[row], other.low[otherRow]);
    long bottom = low[row] + other.low[otherRow];
    high[row] = top;
    low[row] = bottom;
    // A sum that wraps around has 39 digits too.
    return top < 0
        ? Int128.fitsDigits(Int128.negatedHigh(top, bottom), -bottom, precision)
        : Int128.fitsDigits(top, bottom, precision);
  }

  /** Takes a value of the same scale. */
  @Override
  public void setElement(int row, int sourceRow, ColumnVector source) {
    isNull[row] = source.isNull[sourceRow];
    noNulls &= !isNull[row];
    high[row] = ((WideDecimalVector) source).high[sourceRow];
    low[row] = ((WideDecimalVector) source).low[sourceRow];
  }

  @Override
  public void copySelected(boolean selectedInUse, int[] selected, int size, ColumnVector target) {
    for (int i = 0; i < size; i++) {
      int row = selectedInUse ? selected[i] : i;
      target.setElement(row, row, this);
    }
  }

  /** Our vectors never repeat, so only the nulls need it. */
  @Override
  public void flatten(boolean selectedInUse, int[] selected, int size) {
    flattenPush();
    flattenNoNulls(selectedInUse, selected, size);
  }

  @Override
  public void ensureSize(int size, boolean preserveData) {
    super.ensureSize(size, preserveData);
    if (size > low.length) {
      high = Arrays.copyOf(high, size);
      low = Arrays.copyOf(low, size);
    }
  }

  @Override
  public void stringifyValue(StringBuilder text, int row) {
    text.append(isNull[row] ? "null" : get(row).toPlainString());
  }
}
