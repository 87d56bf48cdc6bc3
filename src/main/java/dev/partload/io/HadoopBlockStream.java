package dev.partload.io;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's framing of Snappy and LZ4: a length, then compressed chunks that add up to it, and so
 * on. Hadoop's own reader takes a file that is cut short for a complete one.
 */
final class HadoopBlockStream extends BlockInputStream {
  private static final int LONGEST_CHUNK = 64 << 20;

  /** Inflates one chunk, and fails if it holds more than so many bytes. */
  interface ChunkCodec {
    byte[] inflate(byte[] chunk, int most) throws IOException;
  }

  private final DataInputStream in;
  private final ChunkCodec codec;
  private int leftInBlock;

  HadoopBlockStream(InputStream in, ChunkCodec codec) {
    this.in = new DataInputStream(in);
    this.codec = codec;
  }

  @Override
  protected @Nullable ByteBuffer nextBlock() throws IOException {
    while (leftInBlock == 0) {
      int first = in.read();
      if (first < 0) {
        return null;
      }
      leftInBlock = first << 24 | in.readUnsignedByte() << 16 | in.readUnsignedShort();
    }
    int length = in.readInt();
    if (leftInBlock < 0 || length < 0 || length > LONGEST_CHUNK) {
      throw new IOException("a block has an impossible length");
    }
    byte[] chunk = in.readNBytes(length);
    if (chunk.length < length) {
      throw new EOFException();
    }
    byte[] bytes = codec.inflate(chunk, Math.min(leftInBlock, LONGEST_CHUNK));
    leftInBlock -= bytes.length;
    return ByteBuffer.wrap(bytes);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
