package dev.partload.job.map;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.plan.Query;
import dev.partload.table.StoredField;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ClockText;
import dev.partload.table.value.UuidText;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Makes values what an Iceberg table will give back for them, so that keys and rules see that: a
 * uuid or a time of day gets its one spelling. A value that does not fit is cut or made NULL if the
 * query allows it, and is else left for the format's checks to refuse.
 */
final class FieldFitter {
  private static final int NANOS_A_MICRO = 1000;
  private static final byte[] NULL = "NULL".getBytes(US_ASCII);

  private final boolean isLenient;
  private final byte[] uuid = new byte[UuidText.BYTES];
  long valuesNulled;
  long valuesCut;

  FieldFitter(Query.Misfits misfits) {
    isLenient = misfits == Query.Misfits.NULL;
  }

  /** Whether any value of a column can need this. */
  boolean concerns(ColumnType type, StoredField field) {
    for (int i = 0; i < field.children().size(); i++) {
      if (concerns(type.child(i), field.children().get(i))) {
        return true;
      }
    }
    return field.form() != StoredField.Form.PLAIN
        || (isLenient && type.kind() == ColumnType.Kind.TIMESTAMP);
  }

  /** The vector itself stays as it is, since other columns may share it. */
  ColumnVector fit(ColumnVector values, ColumnType type, StoredField field, int rows) {
    if (values instanceof TimestampColumnVector times && Vectors.hasWholeMicros(times, rows)) {
      return values;
    }
    ColumnVector fitted = Vectors.create(type, Math.max(1, rows));
    for (int row = 0; row < rows; row++) {
      if (values instanceof BytesColumnVector bytes && !bytes.isNull[row]) {
        set(fitted, row, fitBytes(bytes.vector[row], bytes.start[row], bytes.length[row], field));
      } else {
        Values.set(fitted, type, row, fit(Values.get(values, type, row), type, field));
      }
    }
    return fitted;
  }

  private static void set(ColumnVector vector, int row, byte @Nullable [] bytes) {
    Values.set(vector, ColumnType.BINARY, row, bytes);
  }

  private @Nullable Object fit(@Nullable Object value, ColumnType type, StoredField field) {
    if (value instanceof List<?> members) {
      List<@Nullable Object> fitted = new ArrayList<>();
      for (Object member : members) {
        int child = type.kind() == ColumnType.Kind.STRUCT ? fitted.size() : 0;
        fitted.add(fit(member, type.child(child), field.children().get(child)));
      }
      return fitted;
    }
    if (value instanceof Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> fitted = new LinkedHashMap<>();
      entries.forEach(
          (key, entry) ->
              fitted.put(
                  fit(key, type.child(0), field.children().get(0)),
                  fit(entry, type.child(1), field.children().get(1))));
      // Two keys have become one, which no reader could tell apart. A NULL key refuses the row.
      if (fitted.size() < entries.size()) {
        fitted.put(null, null);
      }
      return fitted;
    }
    if (isLenient && value instanceof LocalDateTime time && time.getNano() % NANOS_A_MICRO != 0) {
      valuesCut++;
      return time.truncatedTo(ChronoUnit.MICROS);
    }
    if (value == null || field.form() == StoredField.Form.PLAIN) {
      return value;
    }
    byte[] given = value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
    byte[] fitted = fitBytes(given, 0, given.length, field);
    return fitted != null && value instanceof String ? new String(fitted, UTF_8) : fitted;
  }

  private byte @Nullable [] fitBytes(byte[] bytes, int start, int length, StoredField field) {
    if (field.form() == StoredField.Form.FIXED) {
      return length == field.length()
          ? Arrays.copyOfRange(bytes, start, start + length)
          : misfit(bytes, start, length);
    }

    // They were read as strings, but have the blanks and the nulls of other types.
    int from = start;
    int to = start + length;
    while (from < to && bytes[from] == ' ') {
      from++;
    }
    while (from < to && bytes[to - 1] == ' ') {
      to--;
    }
    if (from == to || Arrays.equals(bytes, from, to, NULL, 0, NULL.length)) {
      return null;
    }

    if (field.form() == StoredField.Form.UUID) {
      return UuidText.parse(bytes, from, to - from, uuid, 0)
          ? UuidText.print(uuid, 0)
          : misfit(bytes, start, length);
    }
    long nanos = ClockText.nanos(bytes, from, to - from);
    boolean isCut = nanos % NANOS_A_MICRO != 0;
    if (nanos == ClockText.NO_TIME || (isCut && !isLenient)) {
      return misfit(bytes, from, to - from);
    }
    valuesCut += isCut ? 1 : 0;
    return ClockText.print(nanos / NANOS_A_MICRO);
  }

  private byte @Nullable [] misfit(byte[] bytes, int start, int length) {
    valuesNulled += isLenient ? 1 : 0;
    return isLenient ? null : Arrays.copyOfRange(bytes, start, start + length);
  }
}
