package dev.partload.format.parquet.write;

import dev.partload.format.parquet.file.Selection;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.KeyValue;

/**
 * What Iceberg wants to know of a chunk of floats, and Parquet's statistics do not tell: the number
 * of NaNs, and the bounds of the other values with the sign of a zero. It travels in the chunk's
 * metadata, as far as the writer of the file.
 */
final class FloatExtremes {
  private static final String KEY = "partload.floats";

  long nans;
  double min = Double.POSITIVE_INFINITY;
  double max = Double.NEGATIVE_INFINITY;

  void add(Selection selection) {
    double[] values = ((DoubleColumnVector) selection.vector()).vector;
    int[] rows = selection.rows();
    for (int i = selection.from(); i < selection.to(); i++) {
      double value = values[rows[i]];
      if (!(value > min && value < max)) {
        if (Double.isNaN(value)) {
          nans++;
        } else {
          min = Math.min(min, value);
          max = Math.max(max, value);
        }
      }
    }
  }

  /** Ends a chunk. */
  void moveTo(ColumnMetaData chunk) {
    String text = nans + " " + Double.doubleToLongBits(min) + " " + Double.doubleToLongBits(max);
    chunk.addToKey_value_metadata(new KeyValue(KEY).setValue(text));
    clear();
  }

  void clear() {
    nans = 0;
    min = Double.POSITIVE_INFINITY;
    max = Double.NEGATIVE_INFINITY;
  }

  /** Adds what {@link #moveTo} has put into a chunk's metadata, and takes it out there. */
  void takeFrom(ColumnMetaData chunk) {
    String[] parts = chunk.key_value_metadata.get(0).value.split(" ", -1);
    chunk.unsetKey_value_metadata();
    nans += Long.parseLong(parts[0]);
    min = Math.min(min, Double.longBitsToDouble(Long.parseLong(parts[1])));
    max = Math.max(max, Double.longBitsToDouble(Long.parseLong(parts[2])));
  }
}
