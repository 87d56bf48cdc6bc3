package dev.partload.format.parquet.read;

import dev.partload.format.Widening;
import dev.partload.format.codec.BigEndian;
import dev.partload.format.parquet.file.Int96;
import dev.partload.format.parquet.file.NanoDigits;
import dev.partload.format.time.DateTimeRebase;
import dev.partload.table.type.ColumnType;
import dev.partload.table.type.ColumnType.Kind;
import dev.partload.table.value.ClockText;
import dev.partload.table.value.UuidText;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import dev.partload.table.value.WideDecimalVector;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * Gives stored values their meaning, and then the column's type of today. As in Hive, a number that
 * the column cannot hold is null.
 */
final class Conversion {
  private final SchemaElement leaf;
  private final ColumnType stored;
  private final ColumnType wanted;
  private final DateTimeRebase rebase;
  private final Widening widening;

  /** For values that cannot be decoded, or given their meaning, where they are wanted. */
  private final ColumnVector spareRaw;

  private final ColumnVector spareMeant;

  Conversion(SchemaElement leaf, ColumnType wanted, DateTimeRebase rebase, Widening widening) {
    this.widening = widening;
    this.leaf = leaf;
    this.wanted = wanted;
    this.rebase = rebase;
    stored = StoredType.of(leaf);
    spareRaw = StoredValues.areBytes(leaf) ? new BytesColumnVector(0) : new LongColumnVector(0);
    spareMeant = Vectors.create(stored, 0);
  }

  static boolean isPossible(FileNode node, ColumnType wanted) {
    if (!node.isLeaf()) {
      return false;
    }
    ColumnType stored = StoredType.of(node.element());
    return fitsAsItIs(stored, wanted)
        || wanted.isText()
        || (stored.isNumeric() && wanted.isNumeric());
  }

  ColumnVector newVector() {
    return Vectors.create(wanted, 0);
  }

  /** The vector, with room for so many values and no nulls. */
  static ColumnVector emptied(ColumnVector vector, int count) {
    if (vector.isNull.length < count) {
      vector.ensureSize(count + count / 8, false);
    }
    if (!vector.noNulls) {
      Arrays.fill(vector.isNull, false);
      vector.noNulls = true;
    }
    return vector;
  }

  /**
   * Puts the next values into a vector's first rows.
   *
   * @param digits the last ones of times, if their chunk has any
   */
  void read(StoredValues values, int count, ColumnVector target, NanoDigits.@Nullable Source digits)
      throws IOException {
    if (wanted.kind() == Kind.STRING && StoredType.isShownAsText(leaf)) {
      values.read(emptied(spareRaw, count), count);
      print((BytesColumnVector) target, count);
      return;
    }
    boolean fits = fitsAsItIs(stored, wanted);
    ColumnVector meant = fits || stored.isText() ? target : emptied(spareMeant, count);
    ColumnVector raw = spareRaw.getClass().isInstance(meant) ? meant : emptied(spareRaw, count);
    values.read(raw, count);
    interpret(raw, meant, count);
    for (int i = 0; digits != null && i < count; i++) {
      ((TimestampColumnVector) meant).nanos[i] += digits.next();
    }
    if (!fits) {
      widen(meant, target, count);
    }
  }

  private void print(BytesColumnVector target, int count) {
    long nanosATick = StoredType.nanosATickOfDay(leaf);
    for (int i = 0; i < count; i++) {
      byte[] text =
          spareRaw instanceof BytesColumnVector uuids
              ? UuidText.print(uuids.vector[i], uuids.start[i])
              : ClockText.printNanos(((LongColumnVector) spareRaw).vector[i] * nanosATick);
      target.setRef(i, text, 0, text.length);
    }
  }

  private void widen(ColumnVector values, ColumnVector target, int count) {
    for (int i = 0; i < count; i++) {
      if (!stored.isText() || mayNeedCutting((BytesColumnVector) values, i)) {
        Object value = Objects.requireNonNull(Values.get(values, stored, i));
        Values.set(target, wanted, i, widening.apply(value, stored, wanted));
      }
    }
  }

  /** The two vectors are one if they are of a kind. */
  private void interpret(ColumnVector raw, ColumnVector meant, int count) {
    switch (stored.kind()) {
      case FLOAT, DOUBLE ->
          floating(((LongColumnVector) raw).vector, ((DoubleColumnVector) meant).vector, count);
      case DECIMAL -> {
        if (meant instanceof WideDecimalVector wide) {
          longDecimals(raw, wide, count);
        } else if (raw instanceof BytesColumnVector bytes) {
          shortDecimals(bytes, ((LongColumnVector) meant).vector, count);
        }
      }
      case TIMESTAMP -> {
        if (raw instanceof BytesColumnVector bytes) {
          ofInt96(bytes, (TimestampColumnVector) meant, count);
        } else {
          ofInt64(((LongColumnVector) raw).vector, (TimestampColumnVector) meant, count);
        }
      }
      case DATE -> days(((LongColumnVector) raw).vector, count);
      default -> {
        for (int i = 0; leaf.converted_type == ConvertedType.UINT_32 && i < count; i++) {
          ((LongColumnVector) raw).vector[i] &= 0xFFFF_FFFFL;
        }
      }
    }
  }

  private void floating(long[] bits, double[] values, int count) {
    boolean isFloat = stored.kind() == Kind.FLOAT;
    for (int i = 0; i < count; i++) {
      values[i] = isFloat ? Float.intBitsToFloat((int) bits[i]) : Double.longBitsToDouble(bits[i]);
    }
  }

  private void days(long[] days, int count) {
    for (int i = 0; i < count; i++) {
      days[i] = rebase.readDay(days[i]);
    }
  }

  private static void shortDecimals(BytesColumnVector bytes, long[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = BigEndian.get(bytes.vector[i], bytes.start[i], bytes.length[i]);
    }
  }

  private void longDecimals(ColumnVector raw, WideDecimalVector values, int count) {
    for (int i = 0; i < count; i++) {
      if (raw instanceof BytesColumnVector bytes) {
        values.setBytes(i, bytes.vector[i], bytes.start[i], bytes.length[i]);
      } else {
        // Only an unsigned long needs this many digits.
        values.setScaled(i, 0, ((LongColumnVector) raw).vector[i], stored.scale());
      }
    }
  }

  private void ofInt96(BytesColumnVector bytes, TimestampColumnVector times, int count) {
    for (int i = 0; i < count; i++) {
      long second = rebase.readSecond(Int96.epochSecond(bytes.vector[i], bytes.start[i]));
      Values.setTimestamp(times, i, second, Int96.nanos(bytes.vector[i], bytes.start[i]));
    }
  }

  private void ofInt64(long[] ticks, TimestampColumnVector times, int count) {
    long perSecond = StoredType.ticksASecond(leaf);
    long nanosATick = Int96.NANOS_A_SECOND / perSecond;
    for (int i = 0; i < count; i++) {
      long second = Math.floorDiv(ticks[i], perSecond);
      int nanos = (int) ((ticks[i] - second * perSecond) * nanosATick);
      Values.setTimestamp(times, i, rebase.readSecond(second), nanos);
    }
  }

  private boolean mayNeedCutting(BytesColumnVector text, int i) {
    int length = text.length[i];
    return length > wanted.precision()
        || (wanted.kind() == Kind.CHAR
            && length > 0
            && text.vector[i][text.start[i] + length - 1] == ' ');
  }

  /** Whether the vector of one type serves as that of the other. */
  private static boolean fitsAsItIs(ColumnType stored, ColumnType wanted) {
    return switch (wanted.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT ->
          stored.isInteger() && stored.maxInteger() <= wanted.maxInteger();
      case DOUBLE -> stored.isFloating();
      case BINARY -> stored.isText();
      case DECIMAL ->
          stored.kind() == Kind.DECIMAL
              && stored.scale() == wanted.scale()
              && stored.precision() <= wanted.precision()
              && stored.isShortDecimal() == wanted.isShortDecimal();
      default -> stored.kind() == wanted.kind();
    };
  }
}
