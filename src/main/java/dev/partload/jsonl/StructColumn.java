package dev.partload.jsonl;

import static dev.partload.jsonl.JsonScanner.INVALID;
import static dev.partload.jsonl.JsonScanner.afterSpaces;

import dev.partload.input.NewColumns;
import dev.partload.io.Messages;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Objects whose keys name fields, as those of a record name columns. */
final class StructColumn extends JsonColumn {
  private final JsonColumn[] fields;
  private final Keys keys;
  private final int width;
  private Watch[] watches = new Watch[0];
  private boolean[] isNull = new boolean[FIRST_CAPACITY];

  private record Watch(JsonColumn field, BitSet absent) {}

  StructColumn(JsonShape shape, LineBatch batch) {
    super(shape, batch);
    Map<String, JsonColumn> byName = new LinkedHashMap<>();
    shape.fields().forEach((name, field) -> byName.put(name, of(field, batch)));
    fields = byName.values().toArray(new JsonColumn[0]);
    keys = new Keys(key -> byName.get(shape.nameOf(key)));
    width = Arrays.stream(fields).mapToInt(JsonColumn::width).sum();
  }

  /** The values of each batch that have no key for this field. The caller clears them. */
  BitSet watchAbsence(int field) {
    BitSet rows = new BitSet();
    watches = Arrays.copyOf(watches, watches.length + 1);
    watches[watches.length - 1] = new Watch(fields[field], rows);
    return rows;
  }

  /** A field that has no key falls behind, and gets its nulls before its next value. */
  @Override
  int read(byte[] bytes, int start) {
    if (bytes[start] != '{') {
      return readOther(bytes, start);
    }
    int row = count;
    int at = start;
    for (Keys.Key key = keys.start; at != INVALID && (key = keys.after(key, bytes, at)) != null; ) {
      at += key.length;
      int end =
          key.scalar != null && key.scalar.count == row ? key.scalar.readUsual(bytes, at) : INVALID;
      if (end != INVALID) {
        at = end;
        continue;
      }
      if (key.text == null) {
        addObject();
        return at;
      }
      at = afterSpaces(bytes, at);
      JsonColumn field = key.field;
      if (field == null || field.count > row) {
        at = passOver(key.text, field != null, bytes, at);
        continue;
      }
      if (field.count < row) {
        field.addNulls(row);
      }
      at = field.read(bytes, at);
    }
    return INVALID;
  }

  @Override
  void addNulls(int total) {
    reserve(total);
    Arrays.fill(isNull, count, total, true);
    count = total;
  }

  @Override
  void truncate(int most) {
    count = Math.min(count, most);
    for (JsonColumn field : fields) {
      field.truncate(count);
    }
  }

  @Override
  void fill(byte[] bytes, ColumnVector vector, IntUnaryOperator rowOf) {
    makeRoom(vector, count);
    copyNulls(isNull, vector);
    fillFields(bytes, ((StructColumnVector) vector).fields, rowOf);
  }

  void fillFields(byte[] bytes, ColumnVector[] vectors, IntUnaryOperator rowOf) {
    for (int i = 0; i < fields.length; i++) {
      if (fields[i].count < count) {
        fields[i].addNulls(count);
      }
      fields[i].fill(bytes, vectors[i], rowOf);
    }
  }

  @Override
  int width() {
    return width;
  }

  private void addObject() {
    for (Watch watch : watches) {
      watch.absent.set(count, watch.field.count <= count);
    }
    reserve(count + 1);
    isNull[count++] = false;
  }

  private void reserve(int total) {
    if (total > isNull.length) {
      isNull = Arrays.copyOf(isNull, 2 * total);
    }
  }

  /** For a key that has no field, or whose field has its value. */
  private int passOver(String key, boolean hasField, byte[] bytes, int start) {
    String reason = null;
    if (hasField) {
      batch.isNovel = true;
      reason = "another key of the object fills the same column as " + Messages.quote(key);
    } else if (shape.takesNewKeys()) {
      batch.isNovel = true;
      reason = "the key " + Messages.quote(key) + " has no column";
    } else if (batch.rules.newColumns() != NewColumns.IGNORE && !JsonScanner.isNull(bytes, start)) {
      reason = refusalOf(key);
    }
    if (reason != null) {
      String path = shape.path.isEmpty() ? null : shape.path;
      batch.refuse(batch.rows, new LineBatch.Fault(path, null, reason, false));
    }
    return JsonScanner.value(bytes, start, 0);
  }

  private String refusalOf(String key) {
    return "the key "
        + Messages.quote(key)
        + (shape.path.isEmpty()
            ? " is a new column; give --new-columns add to add it to the table,"
            : " is no field of this struct; add it with ALTER TABLE CHANGE COLUMN,")
        + " or --new-columns ignore to leave it out";
  }
}
