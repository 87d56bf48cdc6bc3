package dev.partload.job.rows;

import dev.partload.table.type.Column;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.StampedStrings;
import dev.partload.table.value.Vectors;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Turns blocks back into batches, which are full however small the blocks are. */
public final class ShuffleRowDecoder {
  /** Takes a batch that is valid only during the call. */
  public interface Batches {
    void accept(VectorizedRowBatch batch) throws IOException, InterruptedException;
  }

  private static final int GATHER_BYTES = 256 << 10;

  private final ValueCodec[] codecs;
  private final VectorizedRowBatch batch;
  private final int[] positions;
  private final ByteBuilder gathered = new ByteBuilder(1 << 10);
  private final Batches batches;

  public ShuffleRowDecoder(List<Column> columns, Batches batches) {
    this.batches = batches;
    codecs = new ValueCodec[columns.size()];
    for (int i = 0; i < codecs.length; i++) {
      codecs[i] = ValueCodec.of(columns.get(i).type());
    }
    batch = Vectors.batch(columns);
    positions = new int[Vectors.batchCapacity(columns.size())];
    for (int i = 0; i < codecs.length; i++) {
      if (codecs[i] instanceof BytesCodec) {
        batch.cols[i] = new StampedStrings(positions.length);
      }
    }
  }

  public void add(byte[] block, int start, int length) throws IOException, InterruptedException {
    gathered.write(block, start, length);
    if (gathered.size() >= GATHER_BYTES) {
      flush();
    }
  }

  /** Hands on all the rows that were added. */
  public void flush() throws IOException, InterruptedException {
    byte[] bytes = gathered.reserve(RowBytes.SLACK);
    int at = 0;
    while (at < gathered.size()) {
      batch.reset();
      at = findRows(bytes, at, gathered.size());
      for (int i = 0; i < codecs.length; i++) {
        codecs[i].getAll(batch.cols[i], batch.size, bytes, positions);
      }
      batches.accept(batch);
    }
    gathered.setSize(0);
  }

  private int findRows(byte[] bytes, int start, int end) {
    int at = start;
    int rows = 0;
    while (at < end && rows < positions.length) {
      int values = RowBytes.afterLength(bytes, at);
      positions[rows++] = values;
      at = values + RowBytes.length(bytes, at);
    }
    batch.size = rows;
    return at;
  }
}
