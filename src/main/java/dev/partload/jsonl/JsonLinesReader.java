package dev.partload.jsonl;

import dev.partload.delimited.options.InferredType;
import dev.partload.delimited.token.Dialect;
import dev.partload.delimited.token.ReaderLimits;
import dev.partload.delimited.token.TextBuffer;
import dev.partload.input.ColumnDefault;
import dev.partload.input.RangeReader;
import dev.partload.input.RangeSummary;
import dev.partload.input.ReadSpan;
import dev.partload.input.Reject;
import dev.partload.input.RejectSink;
import dev.partload.input.Resumption;
import dev.partload.input.RowCounts;
import dev.partload.input.SplitRange;
import dev.partload.input.TextEnd;
import dev.partload.io.FileRange;
import dev.partload.io.Messages;
import dev.partload.io.digest.Digest;
import dev.partload.table.type.Column;
import dev.partload.table.value.Utf8;
import dev.partload.table.value.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Reads ranges of JSON Lines. Once a record has needed wider columns, the job is sure to run again,
 * so the reader gives no more rows and only learns what the rest need.
 */
final class JsonLinesReader implements RangeReader, JsonShape.Typing {
  private static final int FEW_VALUES = 32;

  private final Configuration conf;
  private final List<Column> columns;
  private final JsonShape shape;
  private final TextBuffer text;
  private final LineBatch rows;
  private final VectorizedRowBatch batch;
  private final List<Fallback> fallbacks = new ArrayList<>();

  /** For each row of the batch, its number among the lines. */
  private final int[] kept;

  /** These follow the shape as it widens, so that a late key slows down only its first batch. */
  private StructColumn records;

  private ColumnVector[] vectors;
  private String signature;

  private @Nullable Current current;
  private @Nullable RangeSummary summary;
  private @Nullable Reject disproof;
  private long line;
  private boolean isOutgrown;
  private boolean hasLearnt;
  private boolean endsInOpenRow;

  private record Current(FileRange asked, Lines lines, RejectSink sink) {}

  private record Fallback(int column, ColumnDefault value, BitSet rows) {}

  JsonLinesReader(JsonLinesSource source, Configuration conf) {
    this.conf = conf;
    columns = source.columns();
    shape = source.shape().copy();
    signature = shape.signature();
    batch = Vectors.batch(columns);
    vectors = batch.cols;
    kept = new int[Vectors.batchCapacity(columns.size())];
    rows = new LineBatch(source.rules(), kept.length);
    records = new StructColumn(shape, rows);
    // Each column passes over the text, which is quicker in fewer pages. But a batch needs its
    // rows.
    text = new TextBuffer(TextBuffer.USUAL_BYTES / (records.width() <= FEW_VALUES ? 2 : 1));
    for (int i = 0; i < columns.size(); i++) {
      ColumnDefault value = source.defaults().get(columns.get(i).name());
      if (value != null) {
        fallbacks.add(new Fallback(i, value, records.watchAbsence(i)));
      }
    }
  }

  @Override
  public void open(SplitRange range, RejectSink sink) throws IOException {
    close();
    current = null;
    summary = null;
    disproof = null;
    Resumption from = range.source().resumption();
    line = from == null ? 0 : from.lines();
    endsInOpenRow = false;
    hasLearnt = false;
    rows.tally.reset();
    Lines lines =
        from == null
            ? Lines.open(range.range(), rows.rules.text(), text, conf)
            : Lines.resume(range.source().file(), from, rows.rules.text(), text, conf);
    current = new Current(range.range(), lines, sink);
  }

  @Override
  public @Nullable VectorizedRowBatch next() throws IOException {
    Current now = current();
    rows.clear();
    records.truncate(0);
    fallbacks.forEach(fallback -> fallback.rows.clear());
    while (rows.rows == 0) {
      if (summary != null || !now.lines.hasNext()) {
        finish(now);
        return null;
      }
      scan(now.lines.limit);
    }
    refuseUndecodable();
    records.fillFields(rows.cellBytes(text.bytes), vectors, IntUnaryOperator.identity());
    fallbacks.forEach(this::fill);
    if (rows.hasWidened) {
      rows.hasWidened = false;
      hasLearnt = true;
      followShape();
    }
    int last = rows.rows - 1;
    endsInOpenRow = rows.ends[last] == text.limit && !(rows.hasFaults && rows.faults[last] != null);
    batch.size = isOutgrown ? 0 : rows.rows;
    if (rows.hasFaults && !isOutgrown) {
      dropBadRows(now);
    }
    return batch;
  }

  @Override
  public void reject(int row, int movedTo, @Nullable String column, String reason)
      throws IOException {
    current()
        .sink
        .accept(
            rejectOf(
                rows.hasFaults ? kept[row] : row,
                new LineBatch.Fault(column, null, reason, false)));
  }

  @Override
  public InferredType ofString(JsonShape place, String value) {
    return rows.parsers.typeOf(place.path, value);
  }

  @Override
  public InferredType ofNumber(JsonShape place, String value) {
    return rows.parsers.typeOf("", value);
  }

  @Override
  public long bytesRead() {
    return current == null ? 0 : current.lines.source.stored().bytesRead();
  }

  @Override
  public RowCounts counts() {
    return rows.tally.counts();
  }

  @Override
  public RangeSummary summary() {
    return summary != null ? summary : summarize(current(), null, ReadSpan.Outcome.UNFINISHED);
  }

  @Override
  public void close() throws IOException {
    if (current != null && summary == null) {
      current.lines.close();
    }
  }

  private Current current() {
    return Objects.requireNonNull(current, "no range is open");
  }

  private void followShape() {
    String wider = shape.signature();
    if (!wider.equals(signature)) {
      isOutgrown = true;
      signature = wider;
      records = new StructColumn(shape, rows);
      vectors = Vectors.batch(shape.columns(), 0).cols;
      fallbacks.clear();
    }
  }

  private void scan(int limit) {
    byte[] bytes = text.bytes;
    rows.textLimit = limit;
    int at = text.position;
    int most = Math.min(kept.length, Vectors.batchCapacity(vectors.length));
    for (long parts = 0; at < limit && rows.rows < most && parts < ReaderLimits.PARTS / 8; line++) {
      int first = JsonScanner.afterSpaces(bytes, at);
      if (bytes[first] != '{') {
        // Files that were joined bring their marks along.
        first = JsonScanner.afterSpaces(bytes, Utf8.afterByteOrderMark(bytes, first, limit));
      }
      if (bytes[first] == '\n') {
        rows.tally.blankRows++;
        at = first + 1;
      } else {
        at = scanRecord(bytes, at, first) + 1;
        parts += rows.parts;
      }
    }
    text.position = at;
  }

  /** Returns where its line feed is. */
  private int scanRecord(byte[] bytes, int start, int first) {
    int row = rows.rows;
    rows.parts = 0;
    rows.isNovel = false;
    int end = bytes[first] == '{' ? records.read(bytes, first) : JsonScanner.INVALID;
    end = end == JsonScanner.INVALID ? end : JsonScanner.afterSpaces(bytes, end);
    if (end == JsonScanner.INVALID || bytes[end] != '\n') {
      end = JsonScanner.lineEnd(bytes, first);
      records.truncate(row);
      records.addNull();
      refuseWhole(row, whyInvalid(bytes, first, end));
    } else if (rows.isNovel) {
      JsonTree tree = JsonTree.of(bytes, first, end);
      shape.see(tree.record(), this);
      rows.hasWidened = true;
      if (tree.fault() != null) {
        refuseWhole(row, tree.fault());
      }
    }
    rows.starts[row] = start;
    rows.ends[row] = end;
    rows.lines[rows.rows++] = line;
    rows.tally.rows++;
    return end;
  }

  private String whyInvalid(byte[] bytes, int start, int end) {
    if (rows.parts > ReaderLimits.PARTS) {
      return "its arrays and maps hold more than "
          + Messages.grouped(ReaderLimits.PARTS)
          + " values, which is the limit";
    }
    return Objects.requireNonNullElse(
        JsonTree.of(bytes, start, end).fault(),
        "it is not valid JSON, or a \\u escape in it is only half a character");
  }

  private void refuseWhole(int row, String reason) {
    rows.faults[row] = null;
    rows.refuse(row, new LineBatch.Fault(null, null, reason, false));
  }

  private void refuseUndecodable() {
    int end = rows.ends[rows.rows - 1];
    int row = 0;
    for (int at = Utf8.firstInvalid(text.bytes, rows.starts[0], end);
        at < end;
        at = Utf8.firstInvalid(text.bytes, rows.ends[row], end)) {
      while (rows.ends[row] < at) {
        row++;
      }
      refuseWhole(row, Reject.UNDECODABLE);
    }
  }

  private void fill(Fallback fallback) {
    for (int row = fallback.rows.nextSetBit(0); row >= 0; row = fallback.rows.nextSetBit(row + 1)) {
      String refusal = fallback.value.fill(batch.cols[fallback.column], row);
      if (refusal != null) {
        rows.refuse(row, new LineBatch.Fault(null, null, refusal, false));
      }
    }
  }

  private void dropBadRows(Current now) throws IOException {
    int count = 0;
    for (int row = 0; row < rows.rows; row++) {
      LineBatch.Fault fault = rows.faults[row];
      if (fault == null) {
        kept[count++] = row;
      } else {
        Reject reject = rejectOf(row, fault);
        disproof = disproof == null && fault.disprovesSpelling() ? reject : disproof;
        now.sink.accept(reject);
      }
    }
    Vectors.retain(batch, kept, count);
  }

  private Reject rejectOf(int row, LineBatch.Fault fault) {
    int start = rows.starts[row];
    int end = rows.ends[row];
    return new Reject(
        rows.lines[row],
        fault.path(),
        fault.value(),
        fault.reason(),
        current().lines.source.form().restore(Arrays.copyOfRange(text.bytes, start, end + 1)),
        Reject.shown(text.bytes, start, text.bytes[end - 1] == '\r' ? end - 1 : end));
  }

  private void finish(Current now) throws IOException {
    if (summary == null) {
      try (Lines lines = now.lines) {
        summary =
            summarize(
                now,
                lines.source.finish(0, /* hasFooter= */ false, Dialect.NONE),
                ReadSpan.Outcome.WHOLE);
      }
    }
  }

  private RangeSummary summarize(Current now, @Nullable Digest digest, ReadSpan.Outcome outcome) {
    FileRange stored = now.lines.stored;
    int open = now.lines.openBytes;
    TextEnd end =
        digest == null || stored.length() == 0 || stored.end() < stored.file().length()
            ? null
            : new TextEnd(
                open,
                open > 0 ? line - 1 : line,
                endsInOpenRow,
                now.lines.source.form().extendsAscii());
    return new RangeSummary(
        now.asked,
        counts(),
        now.lines.source.form().mark(),
        new ReadSpan(stored.start(), stored.end(), line, digest, end, outcome),
        new JsonLinesSample.Learnt(hasLearnt ? shape.copy() : null, isOutgrown),
        disproof);
  }
}
