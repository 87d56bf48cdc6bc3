package dev.partload.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.delimited.detect.FieldMap;
import dev.partload.delimited.options.ReadOptions;
import dev.partload.delimited.stream.TextForm;
import dev.partload.delimited.token.Cell;
import dev.partload.delimited.token.CellBatch;
import dev.partload.delimited.token.DetectedLayout;
import dev.partload.delimited.token.TextBuffer;
import dev.partload.input.Reject;
import dev.partload.table.value.ByteBuilder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Describes the bad rows of one range, and gives them back in the form in which they came. */
final class RejectMaker {
  private final OpenRange range;
  private final FieldMap fields;
  private final ReadOptions options;
  private final TextBuffer text;

  RejectMaker(OpenRange range, FieldMap fields, ReadOptions options, TextBuffer text) {
    this.text = text;
    this.range = range;
    this.fields = fields;
    this.options = options;
  }

  Reject make(byte[] bytes, CellBatch block, int row, CellBatch.Problem problem) {
    String column = problem.field() < 0 ? "" : fields.name(problem.field());
    String reason = problem.reason();
    boolean hasAdvice = reason.contains("--skip-") || reason.contains("--comment");
    return make(
        bytes,
        block,
        row,
        problem.field(),
        column.isEmpty() ? null : column,
        hasAdvice ? reason : reason + adviceOnPlace(bytes, block, row));
  }

  /** What else a bad row may be, going by where it is. */
  private String adviceOnPlace(byte[] bytes, CellBatch block, int row) {
    boolean isFirst = range.isFirst() && block.lines[row] == range.linesBefore();
    boolean isLast =
        range.isLast()
            && text.atEnd
            && IntStream.range(block.ends[row], text.limit)
                .allMatch(at -> bytes[at] == '\n' || bytes[at] == '\r');
    if (isFirst
        && !range.head().hasHeader()
        && options.rows.header() == ReadOptions.Header.DETECT) {
      return " (a header must name the columns, or be announced with --header)";
    } else if (bytes[block.starts[row]] == '#') {
      return " (--comment '#' skips comments)";
    } else if (isFirst && !isLast && range.head().hasHeader()) {
      return " (--skip-after-header N skips rows such as units)";
    }
    return isLast && !isFirst ? " (--skip-footer N skips a trailer)" : "";
  }

  Reject make(
      byte[] bytes, CellBatch block, int row, int field, @Nullable String column, String reason) {
    int start = block.starts[row];
    int end = block.ends[row];
    int textEnd = end - (bytes[end - 1] == '\n' ? 1 : 0);
    textEnd -= textEnd > start && bytes[textEnd - 1] == '\r' ? 1 : 0;
    return new Reject(
        block.lines[row],
        column,
        field < 0
            ? null
            : shown(
                range.head().dialect().text(bytes, beginning(block.cell(field, row))),
                block.cell(field, row)),
        reason,
        range.source().form().restore(asLine(bytes, start, end)),
        Reject.shown(bytes, start, textEnd));
  }

  private static long beginning(long cell) {
    return Cell.part(
        cell, Cell.start(cell), Math.min(Cell.end(cell), Cell.start(cell) + Reject.SHOWN_BYTES));
  }

  private static String shown(String beginning, long cell) {
    return Cell.length(cell) > Reject.SHOWN_BYTES ? beginning + "..." : beginning;
  }

  /** The byte-order mark, a blank line for each that is skipped, and the header. */
  byte[] header() {
    TextForm form = range.source().form();
    DetectedLayout head = range.head();
    ByteBuilder stored = new ByteBuilder(head.preamble().length + 8);
    stored.write(form.mark());
    stored.write(
        form.restore(
            "\n"
                .repeat((int) Math.min(options.text.skipLines(), range.linesBefore()))
                .getBytes(UTF_8)));
    if (head.preamble().length > 0) {
      stored.write(form.restore(asLine(head.preamble(), 0, head.preamble().length)));
    }
    return stored.toByteArray();
  }

  /** A line for each that is skipped at the end, which would otherwise be a mended row. */
  byte[] footer() {
    String lines = "(a line for --skip-footer)\n".repeat(options.text.footerLines());
    return range.source().form().restore(lines.getBytes(UTF_8));
  }

  private static byte[] asLine(byte[] bytes, int start, int end) {
    if (bytes[end - 1] == '\n' || bytes[end - 1] == '\r') {
      return Arrays.copyOfRange(bytes, start, end);
    }
    byte[] line = Arrays.copyOfRange(bytes, start, end + 1);
    line[line.length - 1] = '\n';
    return line;
  }
}
