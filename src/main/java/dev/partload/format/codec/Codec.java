package dev.partload.format.codec;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.FileLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Hadoop's codecs, which text files, SequenceFiles and RCFiles share. */
public enum Codec {
  NONE("", ""),
  DEFLATE(".deflate", "DefaultCodec"),
  GZIP(".gz", "GzipCodec"),
  BZIP2(".bz2", "BZip2Codec"),
  SNAPPY(".snappy", "SnappyCodec"),
  LZ4(".lz4", "Lz4Codec"),
  ZSTD(".zst", "ZStandardCodec");

  /** Hive has no table property for these formats' codec, only a setting of the session. */
  private static final String PROPERTY = "partload.compression";

  private static final String PACKAGE = "org.apache.hadoop.io.compress.";

  private final String extension;
  private final String simpleClassName;

  Codec(String extension, String simpleClassName) {
    this.extension = extension;
    this.simpleClassName = simpleClassName;
  }

  /** Takes a name such as "gzip", or that of Hadoop's class. */
  public static Codec parse(String name) {
    List<String> names = new ArrayList<>();
    for (Codec codec : values()) {
      if (codec.toString().equalsIgnoreCase(name) || codec.className().equals(name)) {
        return codec;
      }
      names.add(codec.toString());
    }
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "uncompressed" -> NONE;
      case "zlib", PACKAGE + "deflatecodec" -> DEFLATE;
      default -> throw unknown(name, "textfile, sequencefile and rcfile", names);
    };
  }

  /** The table's own codec, or else the one that Hive's settings ask for. */
  public static Codec of(FileLayout layout, Configuration conf) {
    String ofTable = layout.properties().get(PROPERTY);
    if (ofTable != null) {
      return parse(ofTable);
    }
    return isAskedFor(conf)
        ? parse(conf.getTrimmed("mapreduce.output.fileoutputformat.compress.codec", "deflate"))
        : NONE;
  }

  /** Whether the session wants its output compressed. */
  public static boolean isAskedFor(Configuration conf) {
    return conf.getBoolean("hive.exec.compress.output", false);
  }

  public static UsageException unknown(String name, String format, List<String> known) {
    return new UsageException(
        Messages.quote(name)
            + " is not a codec that partload has for "
            + format
            + "."
            + Messages.didYouMean(name, known)
            + " The codecs are "
            + String.join(", ", known)
            + ".");
  }

  public Map<String, String> tableProperties() {
    return Map.of(PROPERTY, toString());
  }

  public String extension() {
    return extension;
  }

  /** The name by which a file's header tells Hadoop its codec. */
  public String className() {
    return PACKAGE + simpleClassName;
  }

  /** Makes pieces which, joined and put in this codec's {@link Envelope}, are one stream. */
  public Compressor newCompressor() {
    return switch (this) {
      case NONE -> Compressors.copying();
      case DEFLATE, GZIP -> new DeflatePieces();
      case BZIP2 -> Compressors.bzip2();
      case SNAPPY -> HadoopBlocks.of(Compressors.snappy());
      case LZ4 -> HadoopBlocks.of(Compressors.lz4());
      case ZSTD -> Compressors.zstd();
    };
  }

  /** Makes a whole stream in each call. */
  public Compressor newStreamCompressor() {
    return Envelope.of(this).around(newCompressor());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
