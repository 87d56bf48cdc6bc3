package dev.partload.delimited.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.partload.delimited.token.Blanks;
import dev.partload.delimited.token.Cell;
import dev.partload.delimited.token.DetectedLayout;
import dev.partload.delimited.token.Dialect;
import dev.partload.delimited.token.ReaderLimits;
import dev.partload.delimited.token.Tokenizer;
import dev.partload.table.value.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The first records of a file, as one dialect divides them. Blank ones are left out. */
final class Sample {
  private static final int RECORDS = 100;
  private static final Pattern RULE = Pattern.compile("(?=.*(--|==))[-=+:|,;\\s]+");

  final Head head;
  final Dialect dialect;
  final List<Row> rows = new ArrayList<>();

  /** The commonest number of fields above one, or 1. */
  final int width;

  /** The well-formed records of that width. */
  final List<Row> usualRows = new ArrayList<>();

  /** Whether it is R's: a quoted label starts each row, and the header has no field for it. */
  final boolean hasRowLabels;

  /** The text that is looked at, and whether the file ends with it. */
  record Head(byte[] bytes, int start, int limit, boolean isWhole) {
    boolean contains(String ascii) {
      return new String(bytes, start, limit - start, ISO_8859_1).contains(ascii);
    }
  }

  /** A record, which follows so many lines of the head and ends on a later one. */
  record Row(
      int start, int end, int linesBefore, int linesAfter, long[] cells, Tokenizer.Fault fault) {}

  Sample(Head head, Dialect dialect) {
    this.head = head;
    this.dialect = dialect;
    scan();
    width = dialect.widths() == null ? commonestWidth() : dialect.widths().widths().length;
    usualRows.addAll(rows);
    usualRows.removeIf(row -> row.cells.length != width || row.fault != Tokenizer.Fault.NONE);
    hasRowLabels = lacksFirstName();
    if (hasRowLabels) {
      Row header = rows.get(0);
      long[] cells =
          LongStream.concat(
                  LongStream.of(Cell.of(header.start, header.start)), Arrays.stream(header.cells))
              .toArray();
      rows.set(
          0,
          new Row(
              header.start,
              header.end,
              header.linesBefore,
              header.linesAfter,
              cells,
              header.fault));
      usualRows.add(0, rows.get(0));
    }
  }

  List<String> texts(Row row) {
    return IntStream.range(0, row.cells.length).mapToObj(field -> text(row, field)).toList();
  }

  String line(Row row) {
    return Cell.text(head.bytes, Cell.of(row.start, row.end)).strip();
  }

  /**
   * The usual records after one, without rules and without its repeats in files that were joined.
   */
  List<Row> rowsBelow(Row row, int most) {
    return usualRows.stream()
        .filter(other -> other.start > row.start && !isRepeat(other, row) && !isRule(other))
        .limit(most)
        .toList();
  }

  boolean isRepeat(Row row, Row first) {
    int start = Utf8.afterByteOrderMark(head.bytes, row.start, row.end);
    return width > 1
        && Arrays.equals(head.bytes, start, row.end, head.bytes, first.start, first.end);
  }

  /** The dashes under a header. */
  boolean isRule(Row row) {
    // A pattern is slow until it is compiled.
    return !Character.isLetterOrDigit(head.bytes[row.start]) && RULE.matcher(line(row)).matches();
  }

  boolean isAfterGap(int place) {
    return rows.get(place).linesBefore > rows.get(place - 1).linesAfter;
  }

  /** The place of the first record that is not sparse, or the number of records. */
  int firstFull() {
    return (int) IntStream.range(0, rows.size()).takeWhile(this::isSparse).count();
  }

  /** Whether a record is short or empty enough for a title. */
  boolean isSparse(int place) {
    long filled = filledFields(rows.get(place));
    return rows.get(place).cells.length == width ? 2 * filled <= width : filled < width;
  }

  private boolean lacksFirstName() {
    return usualRows.size() == rows.size() - 1
        && rows.get(0).cells.length == width - 1
        && !isEmptyFrom(0, width - 1)
        && Arrays.stream(rows.get(0).cells).allMatch(cell -> Cell.is(cell, Cell.QUOTED))
        && usualRows.stream()
                .filter(row -> Cell.is(row.cells[0], Cell.QUOTED))
                .map(row -> text(row, 0))
                .distinct()
                .count()
            == usualRows.size()
        && (width > 2 || (!isAfterGap(1) && FieldKind.of(text(rows.get(1), 1)).isTyped()));
  }

  /** A field without the spaces around it, or "" if the record lacks it. */
  String text(Row row, int field) {
    if (field >= row.cells.length) {
      return "";
    }
    long cell = Cell.trimmed(head.bytes, row.cells[field]);
    // With its escape undone, the null marker would be a word.
    return Cell.length(cell) == 2 && Cell.text(head.bytes, cell).equals("\\N")
        ? "\\N"
        : dialect.text(head.bytes, cell);
  }

  boolean isEmpty(Row row, int field) {
    return field >= row.cells.length
        || Cell.length(Cell.trimmed(head.bytes, row.cells[field])) == 0;
  }

  /** Whether a field has no value in any usual record that starts at or after an offset. */
  boolean isEmptyFrom(int offset, int field) {
    return usualRows.stream().allMatch(row -> row.start < offset || isEmpty(row, field));
  }

  /** The width, if all the fields that it has beyond so many are empty, and else that many. */
  int widthFor(int fields, int offset) {
    return IntStream.range(fields, width).allMatch(field -> isEmptyFrom(offset, field))
        ? Math.max(fields, width)
        : fields;
  }

  long filledFields(Row row) {
    return IntStream.range(0, row.cells.length).filter(field -> !isEmpty(row, field)).count();
  }

  long faults() {
    return rows.stream().filter(row -> row.fault != Tokenizer.Fault.NONE).count();
  }

  /** The well-formed records that have a field in quotes. */
  long quotedRows() {
    return rows.stream()
        .filter(
            row ->
                row.fault == Tokenizer.Fault.NONE
                    && Arrays.stream(row.cells).anyMatch(cell -> Cell.is(cell, Cell.QUOTED)))
        .count();
  }

  /**
   * Whether every separator has a space or a quote after it, or every one has a space before it.
   */
  boolean isPadded() {
    byte[] bytes = head.bytes;
    boolean before = true;
    boolean after = true;
    boolean spaceAfter = false;
    for (Row row : usualRows) {
      for (int field = isRule(row) ? width : 1; field < width; field++) {
        int at = Cell.end(row.cells[field - 1]);
        while (!dialect.hasSeparatorAt(bytes, at, row.end)) {
          at++;
        }
        int next = at + dialect.separator().length;
        boolean space = next < row.end && bytes[next] == ' ';
        before &= at == row.start ? dialect.isSeparatedBy('|') : bytes[at - 1] == ' ';
        after &=
            space
                || bytes[next] == dialect.quote()
                || next == row.end
                || dialect.lineEndAt(bytes, next, row.end) > 0;
        spaceAfter |= space;
      }
    }
    return width > 1 && (before || (after && spaceAfter));
  }

  private void scan() {
    Tokenizer scanner = new Tokenizer(dialect);
    Blanks blanks = Blanks.of(DetectedLayout.headerless(dialect, 2));
    int lines = 0;
    for (int at = head.start; at < head.limit && rows.size() < RECORDS; at = scanner.end) {
      scanner.scan(head.bytes, at, head.limit);
      if (!scanner.isCertain() && !head.isWhole && !rows.isEmpty()) {
        return;
      }
      if (!blanks.covers(head.bytes, at, scanner.end)) {
        long[] cells =
            Arrays.copyOf(scanner.cells, Math.min(scanner.fields, ReaderLimits.COLUMNS + 1));
        rows.add(new Row(at, scanner.end, lines, lines + scanner.lines, cells, scanner.fault));
      }
      lines += scanner.lines;
    }
  }

  private int commonestWidth() {
    List<Integer> widths =
        rows.stream()
            .filter(row -> row.cells.length > 1 && row.fault == Tokenizer.Fault.NONE)
            .map(row -> row.cells.length)
            .toList();
    Comparator<Integer> byCount = Comparator.comparing(one -> Collections.frequency(widths, one));
    return widths.stream()
        .distinct()
        .max(byCount.thenComparing(Comparator.naturalOrder()))
        .orElse(1);
  }
}
