package dev.partload.iceberg.scan;

import dev.partload.format.PositionedReader;
import dev.partload.format.parquet.ParquetFormat;
import dev.partload.io.FileRange;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Children;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** The rows of a range of a data or delete file. */
final class IcebergRows implements PositionedReader {
  private final ReadSchema schema;
  private final Map<Integer, @Nullable Object> constants;
  private final BitSet deleted;
  private final BitSet wanted;
  private final int[] constantColumns;
  private final int[] convertedColumns;
  private final PositionedReader file;
  private final VectorizedRowBatch batch;
  private final int[] live = new int[VectorizedRowBatch.DEFAULT_SIZE];

  /**
   * @param constants by field id, the values that the file's partition gives to all its rows
   * @param deleted the positions of the rows to leave out
   */
  IcebergRows(
      ReadSchema schema,
      Map<Integer, @Nullable Object> constants,
      BitSet deleted,
      BitSet wanted,
      FileRange range,
      Configuration conf)
      throws IOException {
    this.schema = schema;
    this.constants = constants;
    this.deleted = deleted;
    this.wanted = wanted;
    constantColumns = wanted.stream().filter(i -> constants.containsKey(id(i))).toArray();
    convertedColumns = wanted.stream().filter(i -> !stored(i).equals(shown(i))).toArray();
    batch = new VectorizedRowBatch(schema.shown().size(), 0);
    for (int column : convertedColumns) {
      batch.cols[column] = Vectors.create(shown(column), live.length);
    }

    BitSet read = (BitSet) wanted.clone();
    for (int column : constantColumns) {
      read.clear(column);
    }
    file = ParquetFormat.openById(schema.stored(), schema.identities(), read, range, conf);
  }

  /** Every column of every row. */
  static IcebergRows all(
      ReadSchema schema,
      Map<Integer, @Nullable Object> constants,
      FileRange range,
      Configuration conf)
      throws IOException {
    BitSet wanted = new BitSet();
    wanted.set(0, schema.shown().size());
    return new IcebergRows(schema, constants, new BitSet(), wanted, range, conf);
  }

  @Override
  public @Nullable VectorizedRowBatch next() throws IOException {
    VectorizedRowBatch read = file.next();
    if (read == null) {
      return null;
    }

    for (int column : constantColumns) {
      Values.set(read.cols[column], stored(column), 0, constants.get(id(column)));
      Vectors.repeatFirst(read.cols[column], read.size);
    }
    wanted.stream().forEach(column -> cutToMicros(read.cols[column], stored(column)));
    if (!deleted.isEmpty()) {
      dropDeleted(read);
    }
    if (convertedColumns.length == 0) {
      return read;
    }

    for (int column = 0, next = 0; column < batch.numCols; column++) {
      if (next < convertedColumns.length && convertedColumns[next] == column) {
        convert(read.cols[column], column, read.size);
        next++;
      } else {
        batch.cols[column] = read.cols[column];
      }
    }
    batch.size = read.size;
    return batch;
  }

  @Override
  public long position() {
    return file.position();
  }

  @Override
  public long bytesRead() {
    return file.bytesRead();
  }

  @Override
  public boolean hidesValues() {
    return file.hidesValues();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** An imported file may hold nanoseconds, which are no part of the table's values. */
  private static void cutToMicros(ColumnVector vector, ColumnType type) {
    if (vector instanceof TimestampColumnVector times) {
      for (int row = 0; row < times.nanos.length; row++) {
        times.nanos[row] -= times.nanos[row] % 1000;
      }
    }
    for (int child = 0; child < type.fields().size(); child++) {
      cutToMicros(Children.vector(vector, child), type.child(child));
    }
  }

  private void dropDeleted(VectorizedRowBatch read) {
    int first = Math.toIntExact(file.position());
    int count = 0;
    for (int row = 0; row < read.size; row++) {
      if (!deleted.get(first + row)) {
        live[count++] = row;
      }
    }
    if (count < read.size) {
      Vectors.retain(read, live, count);
    }
  }

  private void convert(ColumnVector from, int column, int rows) {
    ColumnVector to = batch.cols[column];
    to.reset();
    for (int row = 0; row < rows; row++) {
      Object value = Values.get(from, stored(column), row);
      Values.set(to, shown(column), row, ShownValues.of(value, shown(column)));
    }
  }

  private int id(int column) {
    return schema.identities().get(column).id();
  }

  private ColumnType stored(int column) {
    return schema.stored().columns().get(column).type();
  }

  private ColumnType shown(int column) {
    return schema.shown().get(column).type();
  }
}
