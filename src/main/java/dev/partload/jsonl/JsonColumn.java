package dev.partload.jsonl;

import dev.partload.delimited.token.Cell;
import dev.partload.input.Reject;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Collects the values at one place in a batch's records, and then fills their vector. */
abstract sealed class JsonColumn permits ScalarColumn, StructColumn, CollectionColumn {
  static final int FIRST_CAPACITY = 8;

  final JsonShape shape;
  final LineBatch batch;

  /** The values so far. */
  int count;

  JsonColumn(JsonShape shape, LineBatch batch) {
    this.shape = shape;
    this.batch = batch;
  }

  static JsonColumn of(JsonShape shape, LineBatch batch) {
    if (!shape.type().isNested()) {
      return new ScalarColumn(shape, batch);
    }
    return shape.kind() == JsonShape.Kind.STRUCT
        ? new StructColumn(shape, batch)
        : new CollectionColumn(shape, batch);
  }

  /** Adds the value that starts here. Returns its end, or {@link JsonScanner#INVALID}. */
  abstract int read(byte[] bytes, int start);

  /** Until there are so many values. */
  abstract void addNulls(int total);

  /** Keeps at most so many values, and none that was read in part. */
  abstract void truncate(int most);

  /** Takes the way from the number of a value to that of its row. */
  abstract void fill(byte[] bytes, ColumnVector vector, IntUnaryOperator rowOf);

  /** How many scalars a value takes room for, apart from those in its arrays and maps. */
  int width() {
    return 1;
  }

  final void addNull() {
    addNulls(count + 1);
  }

  /** Reads null, or a value of another kind than this nested one. */
  final int readOther(byte[] bytes, int start) {
    addNull();
    int end = JsonScanner.value(bytes, start, 0);
    if (end == JsonScanner.INVALID || JsonScanner.isNull(bytes, start)) {
      return end;
    }
    if (shape.declared == null) {
      batch.isNovel = true;
    }
    if (batch.rules.isStrict()) {
      String kind = shape.kind() == JsonShape.Kind.ARRAY ? "an array" : "an object";
      refuse(batch.rows, bytes, Cell.of(start, end), "it is not " + kind, false);
    } else {
      batch.tally.valuesNulled++;
    }
    return end;
  }

  final void refuse(int row, byte[] bytes, long cell, String reason, boolean disprovesSpelling) {
    String value = Reject.shown(bytes, Cell.start(cell), Cell.end(cell));
    batch.refuse(row, new LineBatch.Fault(shape.path, value, reason, disprovesSpelling));
  }

  static void makeRoom(ColumnVector vector, int size) {
    if (vector.isNull.length < size) {
      vector.ensureSize(Math.max(size, 2 * vector.isNull.length), false);
    }
  }

  final void copyNulls(boolean[] isNull, ColumnVector vector) {
    vector.noNulls = true;
    for (int i = 0; i < count; i++) {
      vector.isNull[i] = isNull[i];
      vector.noNulls &= !isNull[i];
    }
  }
}
