package dev.partload.format.orc;

import dev.partload.format.BatchWriter;
import dev.partload.format.WriterFactory;
import dev.partload.format.WriterResources;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.FileLayout;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.Writer;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** Writes files with orc-core. */
final class OrcWriters implements WriterFactory {
  private static final Path UNUSED_PATH = new Path("orc");

  private final OrcFile.WriterOptions options;

  OrcWriters(OrcFile.WriterOptions options, WriterResources resources) {
    this.options = options.stripeSize(Math.min(options.getStripeSize(), resources.memoryBytes()));
  }

  /** The table's orc.* properties win over the session's, and those over our defaults. */
  static OrcFile.WriterOptions options(FileLayout layout, String codec, Configuration session) {
    Configuration conf = new Configuration(false);
    // Every stream of every file allocates such a buffer, so ORC's 256 KB make small files slow.
    conf.set(OrcConf.BUFFER_SIZE.getAttribute(), "32768");
    conf.set(OrcConf.ROWS_BETWEEN_CHECKS.getAttribute(), "1024");

    for (OrcConf setting : OrcConf.values()) {
      String name = setting.getAttribute();
      String hiveName = setting.getHiveConfName();
      String ofSession = session.get(name, hiveName == null ? null : session.get(hiveName));
      String value = layout.properties().getOrDefault(name, ofSession);
      if (value != null) {
        conf.set(name, value);
      }
    }
    if (conf.get(OrcConf.ENCRYPTION.getAttribute()) != null) {
      throw new UsageException(
          "The table "
              + layout.table()
              + " asks for orc.encrypt, which partload cannot do. Load it with Hive.");
    }
    try {
      return OrcFile.writerOptions(conf)
          .setSchema(OrcTypes.struct(layout.columns()))
          .compress(CompressionKind.valueOf(codec.toUpperCase(Locale.ROOT)))
          .useUTCTimestamp(true)
          .setProlepticGregorian(true);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "An orc.* setting for the table "
              + layout.table()
              + " is wrong: "
              + Messages.printable(String.valueOf(e.getMessage()))
              + ". Change or unset it.",
          e);
    }
  }

  @Override
  public String extension() {
    return ".orc";
  }

  @Override
  public BatchWriter create(FSDataOutputStream out) throws IOException {
    OrcFile.WriterOptions own =
        options.clone().memory(new MemoryManagerImpl(options.getStripeSize()));
    own.physicalWriter(new PhysicalFsWriter(out, own, new WriterEncryptionVariant[0]));
    Writer writer = new WriterImpl(null, UNUSED_PATH, own);
    return new BatchWriter() {
      @Override
      public void write(VectorizedRowBatch batch) throws IOException {
        writer.addRowBatch(batch);
      }

      @Override
      public long estimatedSize() throws IOException {
        return out.getPos() + writer.estimateMemory();
      }

      @Override
      public long finish() throws IOException {
        writer.close();
        return writer.getRawDataSize();
      }
    };
  }
}
