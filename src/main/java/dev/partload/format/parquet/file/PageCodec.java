package dev.partload.format.parquet.file;

import com.github.luben.zstd.Zstd;
import dev.partload.format.codec.Codec;
import dev.partload.format.codec.Compressor;
import dev.partload.format.codec.Compressors;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** The codecs of pages. None needs libhadoop, and each loads its library on first use. */
public enum PageCodec {
  UNCOMPRESSED,
  SNAPPY,
  GZIP,
  ZSTD,
  /** LZ4 in Hadoop's frames. */
  LZ4,
  LZ4_RAW;

  private static final int INFLATER_BUFFER = 16 * 1024;

  /** Takes a name as users give it, or as Hive's {@code parquet.compression} does. */
  public static PageCodec named(String name) {
    for (PageCodec codec : values()) {
      if (codec.name().equalsIgnoreCase(name) || codec.toString().equalsIgnoreCase(name)) {
        return codec;
      }
    }
    throw Codec.unknown(name, "parquet", Arrays.stream(values()).map(PageCodec::toString).toList());
  }

  public static PageCodec of(CompressionCodec inFooter) {
    for (PageCodec codec : values()) {
      if (codec.inFooter() == inFooter) {
        return codec;
      }
    }
    throw new IllegalArgumentException("partload does not have its codec, " + inFooter);
  }

  public CompressionCodec inFooter() {
    return CompressionCodec.valueOf(name());
  }

  /** Only gzip and zstd have levels. */
  public Compressor newCompressor(OptionalInt level) {
    return switch (this) {
      case UNCOMPRESSED -> Compressors.copying();
      case SNAPPY -> Compressors.snappy();
      case GZIP ->
          level.isPresent() ? Compressors.gzip(level.getAsInt()) : Codec.GZIP.newStreamCompressor();
      case ZSTD -> level.isPresent() ? Compressors.zstd(level.getAsInt()) : Compressors.zstd();
      case LZ4 -> Codec.LZ4.newCompressor();
      case LZ4_RAW -> Compressors.lz4();
    };
  }

  /** Decompresses some bytes to the start of an array. They must come to the given length. */
  public void decompress(byte[] stored, int start, int length, byte[] page, int pageLength)
      throws IOException {
    InputStream stream = new ByteArrayInputStream(stored, start, length);
    int found =
        switch (this) {
          case UNCOMPRESSED -> readAll(stream, page, pageLength);
          case SNAPPY -> {
            // The native code trusts the length in the stream, and would write past the array.
            int claimed = Snappy.uncompressedLength(stored, start, length);
            yield claimed == pageLength
                ? Snappy.uncompress(stored, start, length, page, 0)
                : claimed;
          }
          case GZIP -> readAll(new GZIPInputStream(stream, INFLATER_BUFFER), page, pageLength);
          case ZSTD -> (int) Zstd.decompressByteArray(page, 0, pageLength, stored, start, length);
          case LZ4 -> readAll(new Lz4HadoopStreams().createInputStream(stream), page, pageLength);
          case LZ4_RAW ->
              new Lz4Decompressor().decompress(stored, start, length, page, 0, pageLength);
        };
    if (found != pageLength) {
      throw new IOException("a page has " + found + " bytes where its header says " + pageLength);
    }
  }

  @Override
  public String toString() {
    return this == UNCOMPRESSED ? "none" : name().toLowerCase(Locale.ROOT);
  }

  private static int readAll(InputStream stream, byte[] page, int length) throws IOException {
    try (stream) {
      return stream.readNBytes(page, 0, length);
    }
  }
}
