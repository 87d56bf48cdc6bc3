package dev.partload.delimited;

import dev.partload.delimited.column.ParseContext;
import dev.partload.delimited.detect.EncodingCheck;
import dev.partload.delimited.detect.FieldMap;
import dev.partload.delimited.detect.LayoutDetector;
import dev.partload.delimited.options.ReadOptions;
import dev.partload.delimited.token.CellBatch;
import dev.partload.delimited.token.DetectedLayout;
import dev.partload.delimited.token.TextBuffer;
import dev.partload.input.RangeReader;
import dev.partload.input.RangeSummary;
import dev.partload.input.ReadSpan;
import dev.partload.input.Reject;
import dev.partload.input.RejectSink;
import dev.partload.input.Resumption;
import dev.partload.input.RowCounter;
import dev.partload.input.RowCounts;
import dev.partload.input.SplitRange;
import dev.partload.io.FileRange;
import dev.partload.io.digest.Digest;
import dev.partload.table.type.Column;
import dev.partload.table.value.Vectors;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Reads ranges of delimited files into batches of the given columns, one range after another and
 * with the same buffers. Each file's dialect and header are its own.
 */
public final class DelimitedReader implements RangeReader {
  private final ReadOptions options;
  private final List<Column> columns;
  private final Configuration conf;
  private final BitSet wanted = new BitSet();
  private final RowCounter tally = new RowCounter();
  private final TextBuffer text = new TextBuffer();
  private final OpenRange.Opener opener;
  private final BlockReader blocks;
  private final VectorizedRowBatch batch;

  /** For each row of the batch, its row in the block, if the block had bad rows. */
  private final int[] kept;

  private @Nullable Layout layout;
  private @Nullable Current current;
  private @Nullable RangeSummary summary;
  private @Nullable Reject disproof;

  /** What files with the same head share. */
  private record Layout(DetectedLayout head, FieldMap fields, BlockParser parser) {}

  private record Current(
      FileRange asked,
      OpenRange range,
      Layout layout,
      BlockReader.Pass pass,
      EdgeRows edges,
      RejectMaker rejects,
      RejectSink sink) {}

  public DelimitedReader(ReadOptions options, List<Column> columns, Configuration conf) {
    this.options = options;
    this.columns = columns;
    this.conf = conf;
    wanted.set(0, columns.size());
    opener = new OpenRange.Opener(options.text, new LayoutDetector(options, columns), text, conf);
    blocks = new BlockReader(text, options, columns.size(), tally, conf);
    batch = Vectors.batch(columns);
    kept = new int[Vectors.batchCapacity(columns.size())];
  }

  /** Leaves all other columns of the batches unfilled. */
  void readOnly(BitSet some) {
    wanted.and(some);
  }

  @Override
  public void open(SplitRange range, RejectSink sink) throws IOException {
    open(range.range(), range.source().resumption(), sink);
  }

  /**
   * Starts on the records of a range. Its bad rows go to the sink, and are left out of the batches.
   */
  public void open(FileRange range, RejectSink sink) throws IOException {
    open(range, null, sink);
  }

  private void open(FileRange range, @Nullable Resumption from, RejectSink sink)
      throws IOException {
    close();
    current = null;
    summary = null;
    disproof = null;
    tally.reset();
    OpenRange opened = from == null ? opener.open(range) : opener.resume(range.file(), from);
    try {
      Layout matched = layoutOf(opened);
      EdgeRows edges = new EdgeRows(opened, matched.parser, text, options, columns, conf);
      BlockReader.Pass pass = blocks.start(opened, matched.fields.required(), edges::isSuspect);
      current =
          new Current(
              range,
              opened,
              matched,
              pass,
              edges,
              new RejectMaker(opened, matched.fields, options, text),
              sink);
    } catch (RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  @Override
  public @Nullable VectorizedRowBatch next() throws IOException {
    Current now = current();
    if (summary != null || !now.pass.next()) {
      finish(now);
      return null;
    }
    CellBatch block = now.pass.block();
    if (!options.isTable()) {
      EncodingCheck.refuseUndecodable(text, block, now.layout.fields, columns);
    }
    now.edges.refuse(now.pass);
    now.layout.parser.parse(text.bytes, block, batch);
    now.pass.judgeOpenRow();
    if (now.layout.parser.isOutgrown()) {
      batch.size = 0;
    } else if (block.hasProblems) {
      dropBadRows(now, block);
    }
    return batch;
  }

  /** Sends a row of the last batch, as that was returned, to the sink. The caller drops it. */
  @Override
  public void reject(int row, int movedTo, @Nullable String column, String reason)
      throws IOException {
    Current now = current();
    CellBatch block = now.pass.block();
    int index = column == null ? -1 : Column.indexOf(columns, column);
    int field = index < 0 ? -1 : now.layout.fields.fieldOf(index);
    now.sink.accept(
        now.rejects.make(
            text.bytes, block, block.hasProblems ? kept[row] : row, field, column, reason));
  }

  /** The stored bytes read of the current range. */
  @Override
  public long bytesRead() {
    return current == null ? 0 : current.range.source().stored().bytesRead();
  }

  @Override
  public long valuesNulled() {
    return summary().counts().valuesNulled();
  }

  @Override
  public boolean hidesValues() {
    return tally.valuesCut + tally.longRows > 0;
  }

  @Override
  public RowCounts counts() {
    return summary().counts();
  }

  /** Of the current range, as far as it has been read. */
  @Override
  public RangeSummary summary() {
    return summary != null ? summary : summarize(current(), null, ReadSpan.Outcome.UNFINISHED);
  }

  @Override
  public void close() throws IOException {
    if (current != null && summary == null) {
      current.range.close();
    }
  }

  private Current current() {
    return Objects.requireNonNull(current, "no range is open");
  }

  @SuppressWarnings("ReferenceEquality") // Files that start alike get the very same head.
  private Layout layoutOf(OpenRange range) throws IOException {
    DetectedLayout head = range.head();
    if (layout == null || layout.head != head) {
      FieldMap fields = new FieldMap(head, columns, options, range.fileName());
      ReadOptions spelled =
          options.findings.speakFor(head)
              ? options
              : new InputSampler(options, columns, conf).withOwnSpelling(range.stored().file());
      layout =
          new Layout(
              head,
              fields,
              new BlockParser(
                  columns, wanted, fields, new ParseContext(spelled, head.dialect(), tally)));
    }
    return layout;
  }

  private void dropBadRows(Current now, CellBatch block) throws IOException {
    int count = 0;
    for (int row = 0; row < block.rows; row++) {
      CellBatch.Problem problem = block.problems[row];
      if (problem == null) {
        kept[count++] = row;
      } else {
        Reject reject = now.rejects.make(text.bytes, block, row, problem);
        if (row == block.disproof && disproof == null) {
          disproof = reject;
        }
        now.sink.accept(reject);
      }
    }
    Vectors.retain(batch, kept, count);
  }

  private void finish(Current now) throws IOException {
    if (summary != null) {
      return;
    }
    try (OpenRange range = now.range) {
      summary =
          now.pass.isCut()
              ? summarize(now, null, ReadSpan.Outcome.CUT)
              : summarize(now, range.finish(options.text), ReadSpan.Outcome.WHOLE);
    }
  }

  private RangeSummary summarize(Current now, @Nullable Digest digest, ReadSpan.Outcome outcome) {
    FileRange stored = now.range.stored();
    ReadSpan extent =
        new ReadSpan(
            stored.start(),
            stored.end(),
            now.pass.block().line,
            digest,
            digest == null ? null : now.pass.textEnd(),
            outcome);
    return new RangeSummary(
        now.asked,
        tally.counts(),
        now.rejects.header(),
        now.rejects.footer(),
        extent,
        now.layout.parser.widening(),
        disproof);
  }
}
