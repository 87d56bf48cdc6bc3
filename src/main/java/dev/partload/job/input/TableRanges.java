package dev.partload.job.input;

import dev.partload.input.RangeReader;
import dev.partload.input.RangeSummary;
import dev.partload.input.RejectSink;
import dev.partload.input.RowCounts;
import dev.partload.input.SplitRange;
import dev.partload.io.BadInputException;
import dev.partload.registry.StorageFormats;
import dev.partload.table.FileLayout;
import dev.partload.table.FileView;
import dev.partload.table.value.BatchReader;
import java.io.IOException;
import java.util.BitSet;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Ranges of a table's files, each read by its own format. */
final class TableRanges implements RangeReader {
  private final BitSet wanted;
  private final Configuration conf;
  private @Nullable BatchReader reader;
  private String file = "";
  private long rows;

  TableRanges(BitSet wanted, Configuration conf) {
    this.wanted = wanted;
    this.conf = conf;
  }

  @Override
  public void open(SplitRange range, RejectSink rejects) throws IOException {
    close();
    FileLayout layout = Objects.requireNonNull(range.source().layout());
    file = layout.properties().getOrDefault(FileLayout.SHOWN_AS, range.source().file().name());
    rows = 0;
    BitSet stored = wanted.get(0, layout.columns().size());
    FileView view = range.source().view();
    reader =
        view != null
            ? view.open(stored, range.range(), conf)
            : StorageFormats.of(layout.storage().format())
                .open(layout, stored, range.range(), conf);
  }

  @Override
  public @Nullable VectorizedRowBatch next() throws IOException {
    VectorizedRowBatch batch = Objects.requireNonNull(reader).next();
    rows += batch == null ? 0 : batch.size;
    return batch;
  }

  @Override
  public void reject(int row, int movedTo, @Nullable String column, String reason) {
    throw new BadInputException(
        "A row of " + file + (column == null ? "" : ", column " + column) + ": " + reason);
  }

  @Override
  public long bytesRead() {
    return reader == null ? 0 : reader.bytesRead();
  }

  /** Every row counts as long once the file is known to hold more than its rows show. */
  @Override
  public RowCounts counts() {
    return new RowCounts(
        rows,
        0,
        reader == null ? 0 : reader.valuesNulled(),
        0,
        0,
        reader != null && reader.hidesValues() ? rows : 0);
  }

  @Override
  public @Nullable RangeSummary summary() {
    return null;
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }
}
