package dev.partload.iceberg.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.format.FileMetrics;
import dev.partload.table.FileLayout;
import dev.partload.table.StoredField;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.LittleEndian;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.MetricsModes.MetricsMode;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/** Makes of what a writer has counted the metrics that the table's modes ask for. */
final class ManifestMetrics {
  private final MetricsConfig modes;

  /** By id, the primitive fields that lie in no list or map. The others have only a size. */
  private final Map<Integer, ColumnType> types = new HashMap<>();

  private final Map<Integer, StoredField.Form> forms = new HashMap<>();

  ManifestMetrics(Table table, FileLayout layout) {
    modes = MetricsConfig.forTable(table);
    index(layout.columns(), layout.fields());
  }

  Metrics of(long rows, List<FileMetrics.OfField> fields) {
    Map<Integer, Long> sizes = new HashMap<>();
    Map<Integer, Long> values = new HashMap<>();
    Map<Integer, Long> nulls = new HashMap<>();
    Map<Integer, Long> nans = new HashMap<>();
    Map<Integer, ByteBuffer> lowers = new HashMap<>();
    Map<Integer, ByteBuffer> uppers = new HashMap<>();

    for (FileMetrics.OfField field : fields) {
      int id = field.id();
      MetricsMode mode = modes.columnMode(id);
      sizes.put(id, field.bytes());
      ColumnType type = types.get(id);
      if (type == null) {
        continue;
      }
      values.put(id, field.values());
      nulls.put(id, field.nulls());
      if (type.isFloating()) {
        nans.put(id, field.nans());
      }
      if (mode.hasBounds() && field.lower() != null && field.upper() != null) {
        int length = mode instanceof MetricsModes.Truncate cut ? cut.length() : Integer.MAX_VALUE;
        Bounds bounds = bounds(id, type, field.lower(), field.upper(), length);
        lowers.compute(id, (key, none) -> bounds.lower);
        uppers.compute(id, (key, none) -> bounds.upper);
      }
    }
    return new Metrics(rows, sizes, values, nulls, nans, lowers, uppers);
  }

  /** In Iceberg's encoding of single values. An upper bound that cannot be raised is left out. */
  private record Bounds(@Nullable ByteBuffer lower, @Nullable ByteBuffer upper) {
    static final Bounds NONE = new Bounds(null, null);
  }

  private Bounds bounds(int id, ColumnType type, byte[] lower, byte[] upper, int length) {
    StoredField.Form form = forms.get(id);
    if (type.kind() == ColumnType.Kind.DECIMAL) {
      return new Bounds(unscaled(lower, type), unscaled(upper, type));
    }
    if (type.kind() == ColumnType.Kind.STRING && form == StoredField.Form.PLAIN) {
      return ofText(lower, upper, length);
    }
    if (type.kind() == ColumnType.Kind.BINARY && form == StoredField.Form.PLAIN) {
      return new Bounds(
          BinaryUtil.truncateBinaryMin(ByteBuffer.wrap(lower), length),
          BinaryUtil.truncateBinaryMax(ByteBuffer.wrap(upper), length));
    }
    return new Bounds(ByteBuffer.wrap(lower), ByteBuffer.wrap(upper));
  }

  /** A cast can make a string of any bytes, and readers would compare those in another order. */
  private static Bounds ofText(byte[] lower, byte[] upper, int length) {
    String least = new String(lower, UTF_8);
    String greatest = new String(upper, UTF_8);
    if (!Arrays.equals(least.getBytes(UTF_8), lower)
        || !Arrays.equals(greatest.getBytes(UTF_8), upper)) {
      return Bounds.NONE;
    }
    return new Bounds(
        utf8(UnicodeUtil.truncateStringMin(least, length)),
        utf8(UnicodeUtil.truncateStringMax(greatest, length)));
  }

  private static @Nullable ByteBuffer utf8(@Nullable String text) {
    return text == null ? null : ByteBuffer.wrap(text.getBytes(UTF_8));
  }

  private static ByteBuffer unscaled(byte[] plain, ColumnType type) {
    BigInteger value =
        type.isShortDecimal()
            ? BigInteger.valueOf(
                plain.length == Integer.BYTES
                    ? LittleEndian.getInt(plain, 0)
                    : LittleEndian.getLong(plain, 0))
            : new BigInteger(plain);
    return ByteBuffer.wrap(value.toByteArray());
  }

  private void index(List<Column> columns, List<StoredField> fields) {
    for (int i = 0; i < fields.size(); i++) {
      ColumnType type = columns.get(i).type();
      StoredField field = fields.get(i);
      if (type.kind() == ColumnType.Kind.STRUCT) {
        index(type.fields(), field.children());
      } else {
        types.put(field.id(), type);
        forms.put(field.id(), field.form());
      }
    }
  }
}
