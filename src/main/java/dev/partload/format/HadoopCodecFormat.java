package dev.partload.format;

import dev.partload.format.codec.Codec;
import dev.partload.table.FileLayout;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** A format whose codecs are Hadoop's. */
public interface HadoopCodecFormat extends FileFormat {
  @Override
  default Map<String, String> compressionProperties(String codec) {
    return Codec.parse(codec).tableProperties();
  }

  @Override
  default String compression(FileLayout layout, Configuration conf) {
    return Codec.of(layout, conf).toString();
  }
}
