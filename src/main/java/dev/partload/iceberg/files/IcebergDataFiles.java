package dev.partload.iceberg.files;

import dev.partload.format.FileMetrics;
import dev.partload.plan.Sink;
import dev.partload.target.WrittenFile;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/** Describes the files that a job has written, as a manifest lists them. Threads may share it. */
public final class IcebergDataFiles {
  private final PartitionSpec spec;
  private final IcebergPartitioning partitioning;
  private final @Nullable SortOrder order;
  private final ManifestMetrics metrics;

  /** One serves all files, since each builds an Avro schema. */
  private final DataFiles.Builder builder;

  /** The table may have changed since the sink was made of it. */
  public IcebergDataFiles(Table table, Sink sink) {
    partitioning = (IcebergPartitioning) sink.partitioning();
    spec = Objects.requireNonNull(table.specs().get(partitioning.specId()));
    order =
        IcebergSinks.follows(sink, table.sortOrder(), table.schema()) ? table.sortOrder() : null;
    metrics = new ManifestMetrics(table, sink.layout());
    builder = DataFiles.builder(spec);
  }

  public DataFile of(WrittenFile file) {
    FileMetrics written = Objects.requireNonNull(file.metrics(), "a dry run has no files");
    return build(file, metrics.of(file.rows(), written.fields()), written.splitOffsets());
  }

  private synchronized DataFile build(WrittenFile file, Metrics counted, List<Long> splitOffsets) {
    builder
        .withPath(file.path().toString())
        .withFormat(FileFormat.PARQUET)
        .withFileSizeInBytes(file.length())
        .withMetrics(counted)
        .withSplitOffsets(splitOffsets)
        .withSortOrder(order != null && file.isInSinksOrder() ? order : SortOrder.unsorted());
    if (!spec.fields().isEmpty()) {
      builder.withPartition(partitioning.tupleOf(file.partition(), spec));
    }
    return builder.build();
  }
}
