package dev.partload.format.orc;

import dev.partload.format.FileFormat;
import dev.partload.format.GuardedReader;
import dev.partload.format.ValueCheck;
import dev.partload.format.WriterFactory;
import dev.partload.format.WriterResources;
import dev.partload.format.codec.Codec;
import dev.partload.io.FileRange;
import dev.partload.table.BatchReader;
import dev.partload.table.FileLayout;
import dev.partload.table.StorageFormat;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** STORED AS ORC. */
public final class OrcFormat implements FileFormat {
  private static final String CODEC = "orc.compress";
  private static final List<String> CODECS =
      List.of("none", "zlib", "snappy", "lzo", "lz4", "zstd");

  @Override
  public Map<String, String> compressionProperties(String codec) {
    return Map.of(CODEC, known(codec).toUpperCase(Locale.ROOT));
  }

  /** Where nothing is said, Hive takes zlib. Every reader has Snappy too, and it is far faster. */
  @Override
  public String compression(FileLayout layout, Configuration conf) {
    String ofSession = conf.get(CODEC, conf.get("hive.exec.orc.default.compress", "snappy"));
    return known(layout.properties().getOrDefault(CODEC, ofSession));
  }

  @Override
  public FileLayout resolve(FileLayout layout, Configuration conf) {
    OrcWriters.options(layout, compression(layout, conf), conf);
    return layout;
  }

  @Override
  public List<ValueCheck> valueChecks(FileLayout layout) {
    return OrcChecks.of(layout.columns());
  }

  @Override
  public WriterFactory writers(FileLayout layout, Configuration conf, WriterResources resources) {
    return new OrcWriters(OrcWriters.options(layout, compression(layout, conf), conf), resources);
  }

  @Override
  public BatchReader open(FileLayout layout, BitSet wanted, FileRange range, Configuration conf) {
    return new GuardedReader(
        range, StorageFormat.ORC, () -> OrcReader.open(layout, wanted, range, conf));
  }

  private static String known(String codec) {
    String name = codec.toLowerCase(Locale.ROOT);
    if (!CODECS.contains(name)) {
      throw Codec.unknown(codec, "orc", CODECS);
    }
    return name;
  }
}
