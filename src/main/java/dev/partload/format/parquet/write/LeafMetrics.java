package dev.partload.format.parquet.write;

import dev.partload.format.FileMetrics;
import dev.partload.format.parquet.file.FileSchema.Leaf;
import dev.partload.table.value.LittleEndian;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Sums up one leaf's chunks in a file of an Iceberg table, whichever task encoded them. */
final class LeafMetrics {
  private final int position;
  private final SchemaElement element;
  private final @Nullable FloatExtremes floats;
  private long bytes;
  private long values;
  private long nulls;
  private byte @Nullable [] lower;
  private byte @Nullable [] upper;

  /** Whether a chunk has values but no bounds, as when they are too long for the footer. */
  private boolean isUnbounded;

  /** One for each leaf that is measured. */
  static List<LeafMetrics> of(List<Leaf> leaves) {
    return IntStream.range(0, leaves.size())
        .filter(i -> leaves.get(i).isMeasured())
        .mapToObj(i -> new LeafMetrics(leaves.get(i), i))
        .toList();
  }

  private LeafMetrics(Leaf leaf, int position) {
    this.position = position;
    element = leaf.element();
    floats = leaf.type().isFloating() ? new FloatExtremes() : null;
  }

  void add(RowGroup group) {
    ColumnMetaData chunk = group.columns.get(position).meta_data;
    Statistics statistics = chunk.statistics;
    bytes += chunk.total_compressed_size;
    values += chunk.num_values;
    nulls += statistics.null_count;

    if (floats != null) {
      floats.takeFrom(chunk);
    } else if (statistics.isSetMin_value()) {
      byte[] min = statistics.getMin_value();
      byte[] max = statistics.getMax_value();
      lower = lower == null || compare(min, lower) < 0 ? min : lower;
      upper = upper == null || compare(max, upper) > 0 ? max : upper;
    } else {
      isUnbounded |= statistics.null_count < chunk.num_values;
    }
  }

  /** Ends a file, and starts on the next. */
  FileMetrics.OfField takeTotal() {
    if (floats != null && floats.min <= floats.max) {
      lower = plain(floats.min);
      upper = plain(floats.max);
    }
    FileMetrics.OfField total =
        new FileMetrics.OfField(
            element.field_id,
            bytes,
            values,
            nulls,
            floats == null ? 0 : floats.nans,
            isUnbounded ? null : lower,
            isUnbounded ? null : upper);
    bytes = values = nulls = 0;
    lower = upper = null;
    isUnbounded = false;
    if (floats != null) {
      floats.clear();
    }
    return total;
  }

  private int compare(byte[] one, byte[] other) {
    if (element.type == Type.INT32) {
      return Integer.compare(LittleEndian.getInt(one, 0), LittleEndian.getInt(other, 0));
    }
    if (element.type == Type.INT64) {
      return Long.compare(LittleEndian.getLong(one, 0), LittleEndian.getLong(other, 0));
    }
    return element.isSetPrecision() && one[0] != other[0]
        ? Byte.compare(one[0], other[0])
        : Arrays.compareUnsigned(one, other);
  }

  private byte[] plain(double value) {
    boolean isFloat = element.type == Type.FLOAT;
    ByteBuffer plain =
        ByteBuffer.allocate(isFloat ? Float.BYTES : Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return (isFloat ? plain.putFloat((float) value) : plain.putDouble(value)).array();
  }
}
