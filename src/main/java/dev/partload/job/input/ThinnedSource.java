package dev.partload.job.input;

import dev.partload.input.RangeReader;
import dev.partload.input.RangeSummary;
import dev.partload.input.RejectSink;
import dev.partload.input.RowCounts;
import dev.partload.input.Source;
import dev.partload.input.SplitRange;
import dev.partload.io.InputFile;
import dev.partload.table.type.Column;
import dev.partload.table.value.Vectors;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * A table's files without some of their rows.
 *
 * @param dropped for each of the job's files, pairs of the first row that goes and the one after
 *     the last
 */
public record ThinnedSource(TableSource table, List<List<Long>> dropped) implements Source {
  @Override
  public List<Column> columns() {
    return table.columns();
  }

  @Override
  public boolean isOfTables() {
    return true;
  }

  /** Rows are counted from the start of their file. */
  @Override
  public boolean isSplittable(InputFile file, Configuration conf) {
    return false;
  }

  @Override
  public RangeReader reader(BitSet wanted, Configuration conf) {
    return new Reader(table.reader(wanted, conf));
  }

  private final class Reader implements RangeReader {
    private final RangeReader all;
    private List<Long> bounds = List.of();
    private int boundsPassed;
    private long row;

    Reader(RangeReader all) {
      this.all = all;
    }

    @Override
    public void open(SplitRange range, RejectSink rejects) throws IOException {
      all.open(range, rejects);
      bounds = dropped.get(range.fileNumber());
      boundsPassed = 0;
      row = 0;
    }

    @Override
    public @Nullable VectorizedRowBatch next() throws IOException {
      VectorizedRowBatch batch = all.next();
      if (batch == null) {
        return null;
      }
      int[] kept = new int[batch.size];
      int count = 0;
      for (int i = 0; i < batch.size; i++, row++) {
        while (boundsPassed < bounds.size() && bounds.get(boundsPassed) <= row) {
          boundsPassed++;
        }
        if (boundsPassed % 2 == 0) {
          kept[count++] = i;
        }
      }
      if (count < batch.size) {
        Vectors.retain(batch, kept, count);
      }
      return batch;
    }

    @Override
    public void reject(int row, int movedTo, @Nullable String column, String reason)
        throws IOException {
      all.reject(row, movedTo, column, reason);
    }

    @Override
    public long bytesRead() {
      return all.bytesRead();
    }

    @Override
    public long valuesNulled() {
      return all.valuesNulled();
    }

    /** With the rows that were dropped. */
    @Override
    public RowCounts counts() {
      return all.counts();
    }

    @Override
    public @Nullable RangeSummary summary() {
      return null;
    }

    @Override
    public void close() throws IOException {
      all.close();
    }
  }
}
