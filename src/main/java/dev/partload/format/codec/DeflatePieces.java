package dev.partload.format.codec;

import dev.partload.table.value.ByteBuilder;
import java.util.zip.Deflater;

/** Deflate blocks that end on a byte and are never the last, so that any of them can be joined. */
final class DeflatePieces implements Compressor {
  private static final int STEP = 64 * 1024;

  private final Deflater deflater;

  DeflatePieces() {
    this(Deflater.DEFAULT_COMPRESSION);
  }

  DeflatePieces(int level) {
    deflater = new Deflater(level, true);
  }

  @Override
  public void compress(byte[] bytes, int start, int length, ByteBuilder out) {
    deflater.reset();
    deflater.setInput(bytes, start, length);
    int written;
    do {
      written = deflater.deflate(out.reserve(STEP), out.size(), STEP, Deflater.SYNC_FLUSH);
      out.setSize(out.size() + written);
    } while (written == STEP);
  }

  @Override
  public void close() {
    deflater.end();
  }
}
