package dev.partload.format.codec;

import dev.partload.table.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;

/** Compresses blocks that do not refer to each other. It serves one thread at a time. */
public interface Compressor extends Closeable {
  /** Appends the compressed form of some bytes. */
  void compress(byte[] bytes, int start, int length, ByteBuilder out) throws IOException;

  default void compress(ByteBuilder raw, ByteBuilder out) throws IOException {
    compress(raw.array(), 0, raw.size(), out);
  }

  @Override
  default void close() throws IOException {}
}
