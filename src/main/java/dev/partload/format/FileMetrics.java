package dev.partload.format;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What only its writer knows about a file.
 *
 * @param rawDataSize Hive's statistic, which each format counts in its own way
 * @param splitOffsets where Parquet's row groups start. The other formats give none
 * @param fields only for a file of an Iceberg table
 */
public record FileMetrics(long rawDataSize, List<Long> splitOffsets, List<OfField> fields)
    implements Serializable {
  /**
   * One primitive field. Its bounds are in Parquet's plain encoding, and leave out NULL and NaN.
   *
   * @param values which include the nulls and the NaNs
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record OfField(
      int id,
      long bytes,
      long values,
      long nulls,
      long nans,
      byte @Nullable [] lower,
      byte @Nullable [] upper)
      implements Serializable {}

  public FileMetrics {
    splitOffsets = List.copyOf(splitOffsets);
    fields = List.copyOf(fields);
  }

  public static FileMetrics ofRawDataSize(long rawDataSize) {
    return new FileMetrics(rawDataSize, List.of(), List.of());
  }
}
