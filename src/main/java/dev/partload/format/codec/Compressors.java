package dev.partload.format.codec;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.partload.table.value.ByteBuilder;
import java.io.OutputStream;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** The libraries' compressors, with no framing but their own. */
public final class Compressors {
  private Compressors() {}

  public static Compressor copying() {
    return (bytes, start, length, out) -> out.write(bytes, start, length);
  }

  public static Compressor snappy() {
    return new SnappyCompressor();
  }

  public static Compressor lz4() {
    LZ4Compressor lz4 = LZ4Factory.fastestInstance().fastCompressor();
    return (bytes, start, length, out) -> {
      byte[] room = out.reserve(lz4.maxCompressedLength(length));
      out.setSize(out.size() + lz4.compress(bytes, start, length, room, out.size()));
    };
  }

  public static Compressor bzip2() {
    return (bytes, start, length, out) -> {
      int blockSize = BZip2CompressorOutputStream.chooseBlockSize(Math.max(1, length));
      try (OutputStream bzip2 = new BZip2CompressorOutputStream(out, blockSize)) {
        bzip2.write(bytes, start, length);
      }
    };
  }

  public static Compressor gzip(int level) {
    return Envelope.of(Codec.GZIP).around(new DeflatePieces(level));
  }

  public static Compressor zstd() {
    return zstd(Zstd.defaultCompressionLevel());
  }

  public static Compressor zstd(int level) {
    ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(level);
    return new Compressor() {
      @Override
      public void compress(byte[] bytes, int start, int length, ByteBuilder out) {
        int bound = Math.toIntExact(Zstd.compressBound(length));
        byte[] room = out.reserve(bound);
        out.setSize(
            out.size() + zstd.compressByteArray(room, out.size(), bound, bytes, start, length));
      }

      @Override
      public void close() {
        zstd.close();
      }
    };
  }
}
