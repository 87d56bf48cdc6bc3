package dev.partload.format.codec;

import dev.partload.table.value.ByteBuilder;
import java.io.IOException;
import org.xerial.snappy.Snappy;

/**
 * Snappy, which does not try hard where it gains little. On text such as UUIDs and hashes it finds
 * many matches too short to help, and is then the slowest step of a load. So after a piece that
 * hardly shrinks, the next are stored as literals, for as long as that makes them less than a tenth
 * larger.
 */
final class SnappyCompressor implements Compressor {
  /** Snappy itself takes its input in pieces of this size, which do not refer to each other. */
  private static final int PIECE = 64 << 10;

  /** Enough to tell whether a block hardly shrinks, or still does. */
  private static final int TRIAL_PIECE = 16 << 10;

  private static final double MOST_GROWTH = 0.09;
  private static final int MOST_STORED_PIECES = 15;

  /** The tag of a literal whose length, less one, is in the next two bytes. */
  private static final int LITERAL = 61 << 2;

  @Override
  public void compress(byte[] bytes, int start, int length, ByteBuilder out) throws IOException {
    out.reserve(Snappy.maxCompressedLength(length));
    int rest = length;
    for (; rest >= 0x80; rest >>>= 7) {
      out.write(rest | 0x80);
    }
    out.write(rest);
    boolean isOnTrial = length >= 2 * TRIAL_PIECE;
    int toStore = 0;
    for (int done = 0, size; done < length; done += size) {
      if (toStore > 0) {
        size = Math.min(length - done, Math.min(toStore, PIECE));
        store(bytes, start + done, size, out);
        toStore -= size;
      } else {
        size = Math.min(length - done, isOnTrial ? TRIAL_PIECE : PIECE);
        toStore = size * storableAfter(size, shrink(bytes, start + done, size, out));
        isOnTrial = toStore > 0;
      }
    }
  }

  /** How many pieces may be stored for one that shrank so, if they are like it. */
  private static int storableAfter(int size, int packed) {
    double allowed = MOST_GROWTH * packed;
    return (int) Math.min(MOST_STORED_PIECES, allowed / Math.max(1, size - packed - allowed));
  }

  /** Returns the bytes that the piece takes. The length that the library puts first is cut off. */
  private static int shrink(byte[] bytes, int start, int size, ByteBuilder out) throws IOException {
    byte[] room = out.reserve(Snappy.maxCompressedLength(size));
    int end = out.size() + Snappy.compress(bytes, start, size, room, out.size());
    int lastOfLength = out.size();
    while (room[lastOfLength] < 0) {
      lastOfLength++;
    }
    int packed = end - lastOfLength - 1;
    out.write(room, lastOfLength + 1, packed);
    return packed;
  }

  private static void store(byte[] bytes, int start, int size, ByteBuilder out) {
    out.write(LITERAL);
    out.write(size - 1);
    out.write((size - 1) >>> Byte.SIZE);
    out.write(bytes, start, size);
  }
}
