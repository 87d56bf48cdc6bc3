package dev.partload.format.parquet.file;

import dev.partload.format.Leb128;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.LittleEndian;
import java.util.Arrays;

/**
 * Parquet's mix of runs and packed bits, for levels and dictionary ids. One loop serves every
 * width: the library has a class for each, to be loaded and compiled on its own.
 */
public final class RleBitPacking {
  private static final int GROUP = 8;
  private static final int SHORTEST_RUN_BITS = 32;

  private RleBitPacking() {}

  public static int bitsFor(int largest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
  }

  public static void encode(int[] values, int count, int width, ByteBuilder out) {
    int written = 0;
    while (written < count) {
      int run = nextRun(values, written, count, Math.max(GROUP, SHORTEST_RUN_BITS / width));
      if (run > written) {
        writeVarint((groups(run - written) << 1) | 1, out);
        int end = out.size() + groups(run - written) * width;
        pack(values, written, run, width, out);
        Arrays.fill(out.reserve(end - out.size()), out.size(), end, (byte) 0);
        out.setSize(end);
      }
      written = run < count ? endOfRun(values, run, count) : count;
      if (written > run) {
        writeRun(values[run], written - run, width, out);
      }
    }
  }

  public static void writeRun(int value, int count, int width, ByteBuilder out) {
    writeVarint(count << 1, out);
    LittleEndian.putInt(out.reserve(Integer.BYTES), out.size(), value);
    out.setSize(out.size() + groups(width));
  }

  /** Where the next run starts, a whole number of groups on, or {@code count}. */
  private static int nextRun(int[] values, int from, int count, int shortest) {
    for (int at = from; at + shortest <= count; at += GROUP) {
      int first = values[at];
      int differences =
          (first ^ values[at + 1])
              | (first ^ values[at + 3])
              | (first ^ values[at + 5])
              | (first ^ values[at + 6])
              | (first ^ values[at + shortest - 1]);
      if (differences == 0 && endOfRun(values, at, at + shortest) == at + shortest) {
        return at;
      }
    }
    return count;
  }

  private static int endOfRun(int[] values, int start, int limit) {
    int mismatch = Arrays.mismatch(values, start, limit - 1, values, start + 1, limit);
    return mismatch < 0 ? limit : start + mismatch + 1;
  }

  private static void pack(int[] values, int from, int to, int width, ByteBuilder out) {
    byte[] bytes = out.reserve(groups(to - from) * width + Long.BYTES);
    int at = out.size();
    long pending = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      pending |= (long) values[i] << bits;
      bits += width;
      if (bits >= Integer.SIZE) {
        LittleEndian.putInt(bytes, at, (int) pending);
        at += Integer.BYTES;
        pending >>>= Integer.SIZE;
        bits -= Integer.SIZE;
      }
    }
    LittleEndian.putInt(bytes, at, (int) pending);
    out.setSize(at + groups(bits));
  }

  private static int groups(int count) {
    return (count + GROUP - 1) / GROUP;
  }

  private static void writeVarint(int value, ByteBuilder out) {
    out.setSize(Leb128.put(value, out.reserve(Leb128.MAX_LENGTH), out.size()));
  }
}
