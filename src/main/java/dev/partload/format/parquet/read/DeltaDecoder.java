package dev.partload.format.parquet.read;

import java.io.IOException;

/** Decodes DELTA_BINARY_PACKED, as many numbers at a time as are asked for. */
final class DeltaDecoder {
  private static final int WIDEST_IN_A_WORD = 57;

  private final PageBytes in;
  private final int miniblocks;
  private final int perMiniblock;

  /** The deltas that are in no miniblock so far. */
  private long deltasAhead;

  private boolean isAtFirst;
  private long last;
  private long leastDelta;
  private int nextWidth;
  private int widthsEnd;
  private int width;
  private int leftInMiniblock;
  private long bit;

  DeltaDecoder(PageBytes in) throws IOException {
    this.in = in;
    int perBlock = (int) in.varint();
    miniblocks = (int) in.varint();
    perMiniblock = miniblocks > 0 ? perBlock / miniblocks : 0;
    if (perMiniblock <= 0 || perMiniblock % Byte.SIZE != 0) {
      throw new IOException(
          "a page has blocks of " + perBlock + " deltas in " + miniblocks + " parts");
    }
    long count = in.varint();
    isAtFirst = count > 0;
    deltasAhead = count - 1;
    last = signed();
  }

  /** For numbers that other bytes follow. Moves the place to those. */
  static DeltaDecoder takenFrom(PageBytes in) throws IOException {
    DeltaDecoder numbers = new DeltaDecoder(new PageBytes(in.array, in.position(), in.end));
    for (DeltaDecoder passing = new DeltaDecoder(in); passing.deltasAhead > 0; ) {
      passing.nextMiniblock();
    }
    return numbers;
  }

  /** Of numbers that have 32 bits, the higher ones mean nothing. */
  void read(long[] values, int count) throws IOException {
    int done = 0;
    if (isAtFirst) {
      isAtFirst = false;
      values[done++] = last;
    }
    while (done < count) {
      if (leftInMiniblock == 0) {
        nextMiniblock();
      }
      int end = done + Math.min(leftInMiniblock, count - done);
      unpack(values, done, end);
      leftInMiniblock -= end - done;
      done = end;
    }
  }

  private void unpack(long[] values, int from, int to) {
    byte[] bytes = in.array;
    long mask = width == 0 ? 0 : -1L >>> (Long.SIZE - width);
    long value = last;
    long at = bit;
    for (int i = from; i < to; i++, at += width) {
      long word = RleDecoder.wordAt(bytes, at);
      if (width > WIDEST_IN_A_WORD) {
        word |= RleDecoder.wordAt(bytes, at + Integer.SIZE) << Integer.SIZE;
      }
      value += leastDelta + (word & mask);
      values[i] = value;
    }
    last = value;
    bit = at;
  }

  private void nextMiniblock() throws IOException {
    if (deltasAhead <= 0) {
      throw PageBytes.cutShort();
    }
    if (nextWidth == widthsEnd) {
      leastDelta = signed();
      nextWidth = in.take(miniblocks);
      widthsEnd = in.position();
    }
    width = in.array[nextWidth++] & 0xFF;
    if (width > Long.SIZE) {
      throw new IOException("a page has deltas of " + width + " bits");
    }
    leftInMiniblock = (int) Math.min(perMiniblock, deltasAhead);
    deltasAhead -= leftInMiniblock;
    // Some writers leave out the padding at a page's end.
    long needed = ((long) leftInMiniblock * width + 7) / Byte.SIZE;
    long padded = (long) perMiniblock * width / Byte.SIZE;
    bit = (long) in.take(Math.max(needed, Math.min(padded, in.remaining()))) * Byte.SIZE;
  }

  private long signed() throws IOException {
    long folded = in.varint();
    return (folded >>> 1) ^ -(folded & 1);
  }
}
