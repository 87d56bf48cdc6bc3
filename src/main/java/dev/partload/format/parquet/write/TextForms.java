package dev.partload.format.parquet.write;

import dev.partload.format.parquet.file.NanoDigits;
import dev.partload.format.parquet.file.Selection;
import dev.partload.table.value.ClockText;
import dev.partload.table.value.UuidText;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.parquet.format.SchemaElement;

/** Turns the strings that stand for uuids and times of day into the values that a page holds. */
final class TextForms {
  private TextForms() {}

  /** The strings have been checked. Any other selection stays as it is. */
  static Selection toStored(Selection selection, SchemaElement element) {
    if (element.logicalType == null || !(selection.vector() instanceof BytesColumnVector texts)) {
      return selection;
    }
    if (element.logicalType.isSetUUID()) {
      return all(uuids(texts, selection), selection.count());
    }
    return element.logicalType.isSetTIME()
        ? all(times(texts, selection), selection.count())
        : selection;
  }

  private static ColumnVector uuids(BytesColumnVector texts, Selection selection) {
    BytesColumnVector uuids = new BytesColumnVector(selection.count());
    byte[] bytes = new byte[selection.count() * UuidText.BYTES];
    for (int i = 0; i < selection.count(); i++) {
      int row = selection.rows()[selection.from() + i];
      int at = i * UuidText.BYTES;
      require(UuidText.parse(texts.vector[row], texts.start[row], texts.length[row], bytes, at));
      uuids.setRef(i, bytes, at, UuidText.BYTES);
    }
    return uuids;
  }

  private static ColumnVector times(BytesColumnVector texts, Selection selection) {
    LongColumnVector micros = new LongColumnVector(selection.count());
    for (int i = 0; i < selection.count(); i++) {
      int row = selection.rows()[selection.from() + i];
      long nanos = ClockText.nanos(texts.vector[row], texts.start[row], texts.length[row]);
      require(nanos != ClockText.NO_TIME);
      micros.vector[i] = nanos / NanoDigits.NANOS_A_MICRO;
    }
    return micros;
  }

  private static Selection all(ColumnVector values, int count) {
    int[] rows = new int[count];
    Arrays.setAll(rows, i -> i);
    return new Selection(values, rows, 0, count, true);
  }

  private static void require(boolean isSound) {
    if (!isSound) {
      throw new IllegalStateException("a uuid or time was not checked before it was written");
    }
  }
}
