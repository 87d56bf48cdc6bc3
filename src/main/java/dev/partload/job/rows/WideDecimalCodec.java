package dev.partload.job.rows;

import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;

/** Decimals of more than 18 digits, as their unscaled value in two's complement. */
final class WideDecimalCodec extends ValueCodec {
  private final int scale;
  private final long[] scratchLongs = new long[HiveDecimal.SCRATCH_LONGS_LEN];
  private final byte[] unscaled = new byte[HiveDecimal.SCRATCH_BUFFER_LEN_BIG_INTEGER_BYTES];

  WideDecimalCodec(int scale) {
    this.scale = scale;
  }

  @Override
  int fixedSize() {
    return 1 + unscaled.length;
  }

  @Override
  int put(ColumnVector vector, int row, byte[] bytes, int at) {
    int length =
        ((DecimalColumnVector) vector)
            .vector[row]
            .getHiveDecimal()
            .bigIntegerBytesScaled(scale, scratchLongs, unscaled);
    int start = RowBytes.putLength(bytes, at, length);
    System.arraycopy(unscaled, 0, bytes, start, length);
    return start + length;
  }

  @Override
  int get(ColumnVector vector, int row, byte[] bytes, int at) {
    int length = RowBytes.length(bytes, at);
    int start = RowBytes.afterLength(bytes, at);
    ((DecimalColumnVector) vector)
        .vector[row].setFromBigIntegerBytesAndScale(bytes, start, length, scale);
    return start + length;
  }
}
