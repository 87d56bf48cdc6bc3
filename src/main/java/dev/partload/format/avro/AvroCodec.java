package dev.partload.format.avro;

import dev.partload.format.codec.BigEndian;
import dev.partload.format.codec.Codec;
import dev.partload.format.codec.Compressor;
import dev.partload.format.codec.Compressors;
import dev.partload.format.codec.Envelope;
import dev.partload.table.FileLayout;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;

/** The codecs of Avro's blocks. */
enum AvroCodec {
  NONE,
  DEFLATE,
  SNAPPY,
  BZIP2,
  ZSTD;

  static final String PROPERTY = "avro.output.codec";

  static AvroCodec parse(String name) {
    for (AvroCodec codec : values()) {
      if (codec.name().equalsIgnoreCase(name) || codec.avroName().equalsIgnoreCase(name)) {
        return codec;
      }
    }
    throw Codec.unknown(name, "avro", Arrays.stream(values()).map(String::valueOf).toList());
  }

  /** The table's own codec, or else the one that Hive's settings ask for. */
  static AvroCodec of(FileLayout layout, Configuration conf) {
    String ofSession = Codec.isAskedFor(conf) ? conf.getTrimmed(PROPERTY, "deflate") : "none";
    return parse(layout.properties().getOrDefault(PROPERTY, ofSession));
  }

  String avroName() {
    return switch (this) {
      case NONE -> "null";
      case ZSTD -> "zstandard";
      default -> toString();
    };
  }

  Compressor newCompressor() {
    return switch (this) {
      case NONE -> Compressors.copying();
      case DEFLATE -> Envelope.bareDeflate();
      case SNAPPY -> withChecksum(Compressors.snappy());
      case BZIP2 -> Compressors.bzip2();
      case ZSTD -> Compressors.zstd();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static Compressor withChecksum(Compressor snappy) {
    return (bytes, start, length, out) -> {
      snappy.compress(bytes, start, length, out);
      CRC32 checksum = new CRC32();
      checksum.update(bytes, start, length);
      BigEndian.writeInt(out, (int) checksum.getValue());
    };
  }
}
