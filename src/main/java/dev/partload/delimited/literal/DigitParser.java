package dev.partload.delimited.literal;

import static dev.partload.table.value.LittleEndian.EACH_BYTE;
import static dev.partload.table.value.LittleEndian.HIGH_BITS;

import dev.partload.table.value.LittleEndian;
import java.util.Arrays;

/** Reads eight digits at a time, from words out of which {@link LittleEndian#ZEROS} were taken. */
public final class DigitParser {
  private DigitParser() {}

  /** The value of a word of eight digits: joins neighbours into pairs, fours and then all. */
  public static long join(long digits) {
    long pairs = ((digits * (10 * 0x100 + 1)) >>> 8) & 0x00ff00ff00ff00ffL;
    long fours = ((pairs * (100 * 0x10000 + 1)) >>> 16) & 0x0000ffff0000ffffL;
    return (fours * (10_000 * 0x100000000L + 1)) >>> 32;
  }

  /** The value of 0 to 19 digits. Negative for anything else, and from 2^63 on. */
  public static long parse(byte[] bytes, int start, int count) {
    long head = LittleEndian.getLong(bytes, start) ^ LittleEndian.ZEROS;
    if (count <= 8) {
      long digits = lastOf(head, count);
      return join(digits) | faults(digits);
    }
    long tail = LittleEndian.getLong(bytes, start + count - 8) ^ LittleEndian.ZEROS;
    long middle =
        count > 16
            ? LittleEndian.getLong(bytes, start + count - 16) ^ LittleEndian.ZEROS
            : head << (-8 * count);
    long top = count > 16 ? head << (-8 * count) : 0;
    long value = (join(top) * 100_000_000 + join(middle)) * 100_000_000 + join(tail);
    return value | faults(top) | faults(middle) | faults(tail) | (19 - count) >> 31;
  }

  /** Moves the first 0 to 8 digits of a word to its end, with zeros before them. */
  static long lastOf(long word, int count) {
    return word << (32 - 4 * count) << (32 - 4 * count);
  }

  /** Negative if some byte is more than 9. */
  private static long faults(long digits) {
    return -((((digits + 0x76 * EACH_BYTE) | digits) & HIGH_BITS) >>> 1);
  }

  /** A text in UTF-8, with room after it for the words that are read past its end. */
  static byte[] withSlack(byte[] text) {
    return Arrays.copyOf(text, text.length + 2 * Long.BYTES);
  }
}
