package dev.partload.jsonl;

import static dev.partload.jsonl.JsonScanner.INVALID;
import static dev.partload.jsonl.JsonScanner.afterSpaces;

import dev.partload.delimited.token.ReaderLimits;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Vectors;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.jspecify.annotations.Nullable;

/** Arrays, or objects that are read as maps. */
final class CollectionColumn extends JsonColumn {
  private static final int MOST_HASHES = 128;

  private final ColumnType type;
  private final @Nullable ScalarColumn keys;
  private final JsonColumn values;
  private final int entryWidth;
  private final int[] hashes = new int[MOST_HASHES];

  /** Where the entries of each value start, and then where those of the last end. */
  private int[] offsets = new int[FIRST_CAPACITY + 1];

  private boolean[] isNull = new boolean[FIRST_CAPACITY];

  CollectionColumn(JsonShape shape, LineBatch batch) {
    super(shape, batch);
    type = shape.type();
    values = of(shape.element(), batch);
    keys = shape.kind() == JsonShape.Kind.MAP ? new ScalarColumn(shape.keys(), batch) : null;
    entryWidth = values.width() + (keys == null ? 0 : 1);
  }

  @Override
  int read(byte[] bytes, int start) {
    if (bytes[start] != (keys == null ? '[' : '{')) {
      return readOther(bytes, start);
    }
    int closer = keys == null ? ']' : '}';
    int at = afterSpaces(bytes, start + 1);
    for (boolean more = bytes[at] != closer; more; ) {
      if (keys != null
          && ((at = keys.readString(bytes, at)) == INVALID
              || (at = JsonScanner.afterColon(bytes, at)) == INVALID)) {
        return INVALID;
      }
      batch.parts += entryWidth;
      if (batch.parts > ReaderLimits.PARTS || (at = values.read(bytes, at)) == INVALID) {
        return INVALID;
      }
      at = afterSpaces(bytes, at);
      more = bytes[at] == ',';
      if (more) {
        at = afterSpaces(bytes, at + 1);
      }
    }
    add(false);
    return bytes[at] == closer ? at + 1 : INVALID;
  }

  @Override
  void addNulls(int total) {
    while (count < total) {
      add(true);
    }
  }

  @Override
  void truncate(int most) {
    count = Math.min(count, most);
    values.truncate(offsets[count]);
    if (keys != null) {
      keys.truncate(offsets[count]);
    }
  }

  @Override
  void fill(byte[] bytes, ColumnVector vector, IntUnaryOperator rowOf) {
    makeRoom(vector, count);
    copyNulls(isNull, vector);
    MultiValuedColumnVector collections = (MultiValuedColumnVector) vector;
    for (int i = 0; i < count; i++) {
      collections.offsets[i] = offsets[i];
      collections.lengths[i] = (long) offsets[i + 1] - offsets[i];
    }
    collections.childCount = offsets[count];
    IntUnaryOperator rowOfEntry = entry -> rowOf.applyAsInt(owner(entry));
    if (keys == null) {
      values.fill(bytes, ((ListColumnVector) vector).child, rowOfEntry);
    } else {
      MapColumnVector maps = (MapColumnVector) vector;
      keys.fill(bytes, maps.keys, rowOfEntry);
      values.fill(bytes, maps.values, rowOfEntry);
      for (int i = 0; i < count; i++) {
        if (!haveDistinctHashes(maps.keys, offsets[i], offsets[i + 1])
            && !Vectors.hasSoundKeys(maps, type, i)) {
          batch.refuse(
              rowOf.applyAsInt(i),
              new LineBatch.Fault(shape.path, null, "a key is null or comes twice", false));
        }
      }
    }
  }

  /** Proves a few keys of text sound, with no object made of any. */
  private boolean haveDistinctHashes(ColumnVector vector, int first, int end) {
    if (type.child(0).kind() != ColumnType.Kind.STRING
        || !(vector instanceof BytesColumnVector texts)
        || !texts.noNulls
        || end - first > hashes.length) {
      return false;
    }
    for (int i = 0; i < end - first; i++) {
      int start = texts.start[first + i];
      hashes[i] = Keys.hash(texts.vector[first + i], start, start + texts.length[first + i]);
      for (int earlier = 0; earlier < i; earlier++) {
        if (hashes[earlier] == hashes[i]) {
          return false;
        }
      }
    }
    return true;
  }

  /** The last value whose entries start at or before this one. */
  private int owner(int entry) {
    int low = 0;
    for (int high = count; high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (offsets[middle] <= entry) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void add(boolean nothing) {
    if (count == isNull.length) {
      isNull = Arrays.copyOf(isNull, 2 * count);
      offsets = Arrays.copyOf(offsets, 2 * count + 1);
    }
    isNull[count++] = nothing;
    offsets[count] = values.count;
  }
}
