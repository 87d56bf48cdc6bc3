package dev.partload.format.avro;

import dev.partload.format.time.TimeStyle;
import dev.partload.io.FileRange;
import dev.partload.io.InputFile;
import dev.partload.table.FileLayout;
import dev.partload.table.type.Column;
import dev.partload.table.value.BatchReader;
import dev.partload.table.value.Vectors;
import java.io.EOFException;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidAvroMagicException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads the blocks whose sync marker, which stands before them, starts in a range. */
final class AvroReader implements BatchReader {
  /** A batch ends with the block that passes so many bytes of the file, to bound its memory. */
  private static final int BATCH_BYTES = 1 << 20;

  private final DataFileReader<VectorizedRowBatch> file;
  private final FileRange range;
  private final VectorizedRowBatch batch;
  private final RecordDecoder records;

  private AvroReader(
      Input in, FileRange range, FileLayout layout, BitSet wanted, Configuration conf)
      throws IOException {
    this.range = range;
    batch = Vectors.batch(layout.columns());
    file = new DataFileReader<>(in, new RowAdder());
    file.sync(range.start());
    records =
        new RecordDecoder(
            file.getSchema(),
            TableSchema.of(layout),
            layout.columns(),
            wanted,
            HeaderTimes.rebase(file::getMetaString, TimeStyle.of(layout), conf));
  }

  static BatchReader open(FileLayout layout, BitSet wanted, FileRange range, Configuration conf)
      throws IOException {
    FileLayout resolved = TableSchema.resolve(layout, conf);
    FSDataInputStream in = range.file().open(conf);
    try {
      return new AvroReader(new Input(in, range.file().length()), range, resolved, wanted, conf);
    } catch (InvalidAvroMagicException e) {
      IOUtils.closeStream(in);
      throw new AvroRuntimeException("it does not start as such a file does", e);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(in);
      throw e;
    }
  }

  static List<Column> columnsOf(InputFile input, Configuration conf) throws IOException {
    try (FSDataInputStream in = input.open(conf);
        DataFileReader<Object> file =
            new DataFileReader<>(new Input(in, input.length()), new GenericDatumReader<>())) {
      return HiveTypes.exactColumns(file.getSchema());
    } catch (InvalidAvroMagicException e) {
      throw new AvroRuntimeException("it does not start as such a file does", e);
    }
  }

  @Override
  public @Nullable VectorizedRowBatch next() throws IOException {
    batch.reset();
    long enough = Math.min(range.end(), file.previousSync() + BATCH_BYTES);
    while (batch.size < batch.getMaxSize() && !file.pastSync(enough)) {
      // Avro takes a block that is cut short for the end of the file.
      if (!file.hasNext()) {
        throw new EOFException();
      }
      file.next(batch);
    }
    return batch.size == 0 ? null : batch;
  }

  @Override
  public boolean hidesValues() {
    return records.hidesValues();
  }

  @Override
  public long bytesRead() {
    return Math.min(file.previousSync(), range.end()) - range.start();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** Adds each record to the batch that it is given for reuse. */
  private final class RowAdder implements DatumReader<VectorizedRowBatch> {
    @Override
    public void setSchema(Schema stored) {}

    @Override
    public VectorizedRowBatch read(VectorizedRowBatch rows, Decoder in) throws IOException {
      records.addRow(in, rows);
      return rows;
    }
  }

  /** Hadoop has such a class, but for its own copy of Avro. */
  private record Input(FSDataInputStream in, long length) implements SeekableInput {
    @Override
    public void seek(long position) throws IOException {
      in.seek(position);
    }

    @Override
    public long tell() throws IOException {
      return in.getPos();
    }

    @Override
    public int read(byte[] bytes, int start, int count) throws IOException {
      return in.read(bytes, start, count);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
