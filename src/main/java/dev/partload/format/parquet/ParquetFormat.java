package dev.partload.format.parquet;

import dev.partload.format.ColumnCheck;
import dev.partload.format.FieldIdentity;
import dev.partload.format.GuardedReader;
import dev.partload.format.PositionedReader;
import dev.partload.format.SelfDescribing;
import dev.partload.format.ValueCheck;
import dev.partload.format.WriterFactory;
import dev.partload.format.WriterResources;
import dev.partload.format.parquet.file.FileSchema;
import dev.partload.format.parquet.file.PageCodec;
import dev.partload.format.parquet.file.ParquetSettings;
import dev.partload.format.parquet.read.FileColumns;
import dev.partload.format.parquet.read.ParquetReader;
import dev.partload.format.parquet.write.ParquetWriterFactory;
import dev.partload.format.time.DateTimeRebase;
import dev.partload.format.time.DateTimeRebase.Calendar;
import dev.partload.format.time.RebaseChecks;
import dev.partload.format.time.RebasingWriters;
import dev.partload.format.time.TimeStyle;
import dev.partload.io.FileRange;
import dev.partload.io.InputFile;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.FileLayout;
import dev.partload.table.StorageFormat;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.BatchReader;
import java.io.IOException;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;

/** STORED AS PARQUET. */
public final class ParquetFormat implements SelfDescribing {
  public static final String COMPRESSION = "parquet.compression";
  public static final String BLOCK_SIZE = "parquet.block.size";

  /** Of gzip or zstd, as a number that has been checked. */
  public static final String LEVEL = "partload.internal.compression.level";

  private static final String DEFAULT_BLOCK_SIZE = "134217728";

  @Override
  public Map<String, String> compressionProperties(String codec) {
    return Map.of(COMPRESSION, PageCodec.named(codec).name());
  }

  @Override
  public String compression(FileLayout layout, Configuration conf) {
    return codec(layout, conf).toString();
  }

  @Override
  public FileLayout resolve(FileLayout layout, Configuration conf) {
    codec(layout, conf);
    blockSize(layout, conf);
    rebase(layout);
    for (Column column : layout.columns()) {
      if (column.type().hasVoid()) {
        throw new UsageException(
            "Parquet cannot store the column "
                + Messages.printable(column.toString())
                + ". Cast the NULL to a type.");
      }
    }
    return layout;
  }

  @Override
  public List<ValueCheck> valueChecks(FileLayout layout) {
    if (layout.isIceberg()) {
      return FieldChecks.of(layout);
    }
    return RebaseChecks.after(
        ColumnCheck.ofKind(layout.columns(), ColumnType.Kind.MAP, ColumnCheck.ANYTHING),
        layout.columns(),
        rebase(layout));
  }

  @Override
  public WriterFactory writers(FileLayout layout, Configuration conf, WriterResources resources) {
    return RebasingWriters.of(
        new ParquetWriterFactory(
            new FileSchema(layout),
            codec(layout, conf),
            level(layout),
            blockSize(layout, conf),
            resources),
        layout.columns(),
        rebase(layout));
  }

  @Override
  public List<Column> columnsOf(InputFile file, ZoneId zone, Configuration conf)
      throws IOException {
    return FileColumns.of(file, conf);
  }

  @Override
  public BatchReader open(FileLayout layout, BitSet wanted, FileRange range, Configuration conf) {
    return new GuardedReader(
        range, StorageFormat.PARQUET, () -> new ParquetReader(layout, null, wanted, range, conf));
  }

  /** Finds each column by its identity, and shifts no date or time. The caller guards it. */
  public static PositionedReader openById(
      FileLayout layout,
      List<FieldIdentity> identities,
      BitSet wanted,
      FileRange range,
      Configuration conf)
      throws IOException {
    return new ParquetReader(layout, identities, wanted, range, conf);
  }

  /** Whatever the footer says, Hive takes the day of an INT96 in the hybrid calendar. */
  private static DateTimeRebase rebase(FileLayout layout) {
    TimeStyle style = TimeStyle.of(layout);
    return layout.isIceberg() || style.kind() == TimeStyle.Kind.LOCAL
        ? DateTimeRebase.NONE
        : style.instants(Calendar.HYBRID_IN_UTC);
  }

  private static PageCodec codec(FileLayout layout, Configuration conf) {
    return PageCodec.named(ParquetSettings.value(COMPRESSION, "snappy", layout, conf));
  }

  private static OptionalInt level(FileLayout layout) {
    String level = layout.properties().get(LEVEL);
    return level == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(level));
  }

  private static long blockSize(FileLayout layout, Configuration conf) {
    String size = ParquetSettings.value(BLOCK_SIZE, DEFAULT_BLOCK_SIZE, layout, conf);
    try {
      return Long.parseLong(size);
    } catch (NumberFormatException e) {
      throw new UsageException(
          BLOCK_SIZE + " must be a number of bytes, not " + Messages.quote(size) + ".", e);
    }
  }
}
