package dev.partload.delimited;

import dev.partload.delimited.options.ReadOptions;
import dev.partload.delimited.options.RowOptions;
import dev.partload.delimited.stream.TextForm;
import dev.partload.delimited.token.Blanks;
import dev.partload.delimited.token.CellBatch;
import dev.partload.delimited.token.DetectedLayout;
import dev.partload.delimited.token.Dialect;
import dev.partload.delimited.token.FastTokenizer;
import dev.partload.delimited.token.FixedWidths;
import dev.partload.delimited.token.Preset;
import dev.partload.delimited.token.ReaderLimits;
import dev.partload.delimited.token.TextBuffer;
import dev.partload.delimited.token.Tokenizer;
import dev.partload.input.Reject;
import dev.partload.input.RowCounter;
import dev.partload.input.RowCounts;
import dev.partload.input.TextEnd;
import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.table.value.Vectors;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Divides the text of ranges into blocks of rows, and judges the number of fields in each row. */
final class BlockReader {
  private static final String QUOTE_ADVICE =
      "Close it, or give --quote none if quotes are ordinary text in this file.";

  private final TextBuffer text;
  private final FastTokenizer rows;
  private final ReadOptions options;
  private final RowCounter tally;
  private final int columns;
  private final Configuration conf;
  private CellBatch block;

  /** Tells the rows for which it matters whether they end their file. */
  interface Suspicion {
    boolean fallsOn(CellBatch block, int row);
  }

  BlockReader(
      TextBuffer text, ReadOptions options, int columns, RowCounter tally, Configuration conf) {
    this.conf = conf;
    this.text = text;
    this.options = options;
    this.columns = columns;
    this.tally = tally;
    rows = new FastTokenizer(text);
    block = new CellBatch(0, 0, tally);
  }

  /** Starts on a range whose rows need so many fields. The one before it must be done with. */
  Pass start(OpenRange range, int requiredFields, Suspicion suspicion) {
    DetectedLayout head = range.head();
    if (block.width != head.width()) {
      block =
          new CellBatch(
              head.width(), Vectors.batchCapacity(Math.max(columns, head.width())), tally);
    }

    block.line = range.linesBefore();
    rows.forget();
    return new Pass(range, requiredFields, suspicion);
  }

  /** The reading of one range. */
  final class Pass {
    private final OpenRange range;
    private final Dialect dialect;
    private final Tokenizer record;
    private final int required;
    private final Suspicion suspicion;
    private final RowsAhead ahead;
    private final long rowsBefore = tally.rows;
    private final boolean mayBeSparks;
    private boolean isCut;
    private @Nullable TextEnd openEnd;
    private int openRow = -1;
    private boolean hasPadding;
    private int tail;

    /** Where the block starts, so that it can be read again. */
    private int blockStart;

    private long blockLine;
    private RowCounts blockCounts = RowCounts.NONE;

    private Pass(OpenRange range, int required, Suspicion suspicion) {
      this.suspicion = suspicion;
      Blanks blanks = options.isTable() ? Blanks.NONE : Blanks.of(range.head());
      block.skip(blanks);
      ahead =
          new RowsAhead(
              range,
              blanks,
              options.rows.missing() == RowOptions.Missing.NULL ? 0 : required,
              conf);
      this.range = range;
      this.required = required;
      dialect = range.head().dialect();
      record = new Tokenizer(dialect);
      mayBeSparks =
          dialect.preset() == Preset.CSV
              && options.dialect.escape() == null
              && Ambiguities.isSparks(range.fileName());
      isCut = !range.isPlaced();
      dropPadding();
    }

    CellBatch block() {
      return block;
    }

    /** Whether the range turned out not to end where a record does, or may not have started so. */
    boolean isCut() {
      return isCut;
    }

    /** Called when the block has been parsed. An open record that is bad gives no row. */
    void judgeOpenRow() {
      if (openEnd != null && openRow >= 0 && block.problems[openRow] != null) {
        openEnd = new TextEnd(openEnd.openBytes(), openEnd.lines(), false, openEnd.closesPlainly());
      }
    }

    /** How the file ends, if that is in this range and all has been read. */
    @Nullable TextEnd textEnd() {
      // Behind a footer or padding there is no place from which to read on.
      boolean isClosed = hasPadding || options.text.footerLines() > 0;
      if (!range.isLast() || range.stored().length() == 0 || isClosed) {
        return null;
      }
      return openEnd != null ? openEnd : new TextEnd(0, block.line, false, false);
    }

    long rowsRead() {
      return tally.rows - rowsBefore;
    }

    boolean startsFile() {
      return range.isFirst() && rowsRead() == block.rows;
    }

    /** Whether a row starts as comments mostly do. */
    boolean isComment(int row) {
      return text.bytes[block.starts[row]] == '#';
    }

    /**
     * The block's row that is the file's last, notes aside, if it or a note is suspect. Otherwise
     * the number of rows.
     */
    int tail() {
      return tail;
    }

    /** Fills the block, and returns false if no row was left. */
    boolean next() throws IOException {
      while (fill() && !findTail()) {
        text.position = blockStart;
        block.line = blockLine;
        tally.restore(blockCounts);
        refill();
      }
      return block.rows > 0;
    }

    /** Returns false if it takes more text to tell. */
    private boolean findTail() throws IOException {
      tail = block.rows;
      int last = block.rows;
      boolean isSuspect = false;
      boolean isRow = false;
      while (last > 0 && !isRow) {
        if (block.problems[--last] == null) {
          isSuspect |= suspicion.fallsOn(block, last);
          int row = last;
          isRow = !ahead.isNote(block.width, field -> block.cell(field, row));
        }
      }
      int lastEnd = block.ends[block.rows - 1];
      if (!isSuspect || ahead.areIn(text, lastEnd + RowsAhead.REACH)) {
        return true;
      }
      int unseen = lastEnd + RowsAhead.REACH - text.limit;
      if (unseen > 0 && !text.atEnd && text.limit - blockStart <= ReaderLimits.RECORD_BYTES) {
        return false;
      }
      tail = unseen > 0 && !range.isLast() && ahead.areInNextRange(unseen) ? block.rows : last;
      return true;
    }

    private void markBlockStart() {
      blockStart = text.position;
      blockLine = block.line;
      blockCounts = tally.counts();
    }

    private void dropPadding() {
      if (dialect.preset().isCsv()
          && range.isLast()
          && !dialect.isSeparatedBy('\0')
          && !dialect.isSeparatedBy('\032')) {
        int end = text.limitBeforePadding();
        hasPadding |= end < text.limit;
        text.limit = end;
      }
    }

    private boolean fill() throws IOException {
      block.clear();
      markBlockStart();
      while (!block.isFull() && !isCut && (text.position < text.limit || !text.atEnd)) {
        if (dialect.widths() == null) {
          rows.scan(dialect, block);
        }
        if (block.isFull() || takeRecord()) {
          continue;
        }
        if (block.rows > 0) {
          break;
        }
        refill();
        markBlockStart();
      }
      for (int field = 0;
          dialect.padding() == Dialect.Padding.TRIMMED && field < block.width;
          field++) {
        block.trim(text.bytes, field);
      }
      if (block.rows > 0
          && dialect.preset().isCsv()
          && dialect.hasTabsOrPipes()
          && options.dialect.quote() == null) {
        Ambiguities.refuseSwallowedRows(text.bytes, block, dialect);
      }
      if (block.rows > 0 && range.head().mayHideEscapes()) {
        Ambiguities.refuseEscapes(text.bytes, block, dialect);
      }
      if (block.rows > 0 && mayBeSparks) {
        Ambiguities.refuseSparksEscapes(text.bytes, block);
      }
      return block.rows > 0;
    }

    private void refill() throws IOException {
      rows.forget();
      if (!text.atEnd && !text.fill()) {
        stop(
            record.fault == Tokenizer.Fault.UNCLOSED_QUOTE
                ? "a quote opens here and is still open after 64 MB, the limit for a record. "
                    + QUOTE_ADVICE
                : "the record is longer than 64 MB, which is the limit. Check that the file is text with line ends.");
      }
      dropPadding();
    }

    /** Takes the record at which the fast path stopped. Returns false if it needs more text. */
    private boolean takeRecord() {
      if (text.position == text.limit || !record.scan(text)) {
        return false;
      }
      if (!record.terminated && !range.isLast()) {
        isCut = true;
      } else if (record.fault == Tokenizer.Fault.UNCLOSED_QUOTE) {
        stop("a quote opens in this record and is never closed. " + QUOTE_ADVICE);
      } else {
        long line = block.line;
        int row = block.rows;
        place();
        if (!record.terminated
            || (record.end == text.limit && text.atEnd && text.bytes[record.end - 1] == '\r')) {
          noteOpenRecord(line, block.rows > row ? row : -1);
        }
        text.position = record.end;
      }
      return true;
    }

    private void noteOpenRecord(long line, int row) {
      TextForm form = range.source().form();
      int bytes = form.restore(Arrays.copyOfRange(text.bytes, text.position, record.end)).length;
      boolean closesPlainly = form.extendsAscii() && text.bytes[record.end - 1] != dialect.escape();
      openEnd = new TextEnd(bytes, line, row >= 0, closesPlainly);
      openRow = row;
    }

    /** Only a range that starts the file knows that the fault is not of its own guessing. */
    private void stop(String cause) {
      range.source().stored().requireUnchanged();
      if (range.isFirst()) {
        throw new BadInputException(Reject.place(range.fileName(), block.line + 1) + ": " + cause);
      }
      isCut = true;
    }

    private void place() {
      int row = block.rows;
      int fields = record.fields;
      if (fields > block.width && options.rows.lastColumn() == RowOptions.LastColumn.REST) {
        fields = record.joinFrom(block.width - 1);
      }
      block.fill(record.cells, fields);
      if (!block.add(text.bytes, text.position, record.end, record.lines)) {
        return;
      }
      if (dialect.widths() != null && record.fault != Tokenizer.Fault.NONE) {
        block.refuseWhole(row, FixedWidths.explain(record.fault));
      } else if (record.fault != Tokenizer.Fault.NONE) {
        block.refuseWhole(
            row,
            "field "
                + (record.faultyField + 1)
                + " has a quote that is not closed, or text after its closing quote; "
                + "if quotes are ordinary text give --quote none, and if they are written as \\\" give --dialect spark");
      } else if (fields > block.width && options.isStrict()) {
        block.refuseWhole(
            row,
            countOf(fields)
                + (mayLackAName(fields)
                    ? "; if the header has no name for the first column, as when R writes row names without quotes, add one. Else"
                    : ";")
                + (dialect.widths() == null
                    ? " check its quoting and --delimiter"
                    : " check --widths")
                + ", or give --lenient to drop the rest");
      } else if (fields < required && options.rows.missing() == RowOptions.Missing.FAIL) {
        block.refuseWhole(
            row,
            countOf(fields)
                + (dialect.widths() == null ? "; check --delimiter" : "; check --widths")
                + ", or give --allow-missing to load NULL for the rest");
      } else {
        tally.longRows += fields > block.width ? 1 : 0;
        tally.shortRows += fields < required ? 1 : 0;
      }
    }

    private boolean mayLackAName(int fields) {
      return dialect.widths() == null
          && fields == block.width + 1
          && tally.rows == 1
          && range.isFirst()
          && range.head().hasHeader();
    }

    private String countOf(int fields) {
      return "the row has "
          + Messages.count(fields, "field")
          + " instead of "
          + required
          + (dialect.widths() == null ? ", separated by " + dialect.separatorName() : "");
    }
  }
}
