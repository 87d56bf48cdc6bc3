package dev.partload.iceberg.scan;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ClockText;
import dev.partload.table.value.UuidText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hive has no uuid and no time, so queries see them as text, at any depth. */
final class ShownValues {
  private ShownValues() {}

  /** Takes and gives values as {@code Values} holds them. */
  static @Nullable Object of(@Nullable Object stored, ColumnType shown) {
    if (stored instanceof byte[] bytes && shown.isText()) {
      return new String(UuidText.print(bytes, 0), US_ASCII);
    }
    if (stored instanceof Long micros && shown.isText()) {
      return new String(ClockText.print(micros), US_ASCII);
    }
    if (stored instanceof List<?> children) {
      boolean isArray = shown.kind() == ColumnType.Kind.ARRAY;
      List<@Nullable Object> values = new ArrayList<>();
      for (Object child : children) {
        values.add(of(child, shown.child(isArray ? 0 : values.size())));
      }
      return values;
    }
    if (stored instanceof Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> values = new LinkedHashMap<>();
      entries.forEach(
          (key, value) -> values.put(of(key, shown.child(0)), of(value, shown.child(1))));
      return values;
    }
    return stored;
  }
}
