package dev.partload.delimited.detect;

import dev.partload.delimited.options.DialectOptions;
import dev.partload.delimited.token.Dialect;
import dev.partload.delimited.token.Preset;
import dev.partload.delimited.token.Tokenizer;
import dev.partload.io.BadInputException;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/**
 * Tries the separators that a file might have, and keeps the one that makes the most sense of it.
 */
final class DialectDetector {
  private static final List<String> COMMON = List.of(",", "\t", ";", "|", "\001");

  private static final String PIPED_TILDE = "|~|";

  /**
   * These are ordinary in text, so they count only if they give the known columns, quoted fields or
   * a table.
   */
  private static final List<String> RARE = List.of("\037", "~", "^", "::", ":", " ");

  private static final int ROWS_TO_WEIGH = 20;

  /** A log's 10:00:00,123, with more of the line behind it. */
  private static final Pattern MILLISECONDS =
      Pattern.compile("[^,\"]*\\d\\d:\\d\\d:\\d\\d,\\d{3}(\\d{3})?[ \\t|;\\]]");

  private final Sample.Head head;
  private final DialectOptions given;
  private final HeaderFinder headers;
  private final String file;

  DialectDetector(Sample.Head head, DialectOptions given, HeaderFinder headers, String file) {
    this.head = head;
    this.given = given;
    this.headers = headers;
    this.file = file;
  }

  /** The head as read with the best separator. */
  Sample detect() {
    List<Sample> readings = readings(COMMON);
    if (readings.isEmpty()) {
      for (Sample reading : readings(RARE)) {
        if ((headers.fitsColumns(reading) && regularity(reading) > 0.5)
            || (regularity(reading) == 1 && reading.quotedRows() == reading.rows.size())) {
          return reading;
        } else if (!headers.knowsColumns() && isTable(reading)) {
          return unlessOrdinary(reading);
        }
      }
      return read(",");
    }
    readings = readings.stream().filter(reading -> !splitsTimes(reading)).toList();
    if (readings.stream().noneMatch(reading -> regularity(reading) >= 0.75)
        && splitsTimes(read(","))) {
      throw new BadInputException(
          file
              + " looks like a log, whose times have a comma before their milliseconds. To load each line as one string, give --delimiter '\\001' --no-header. If those commas do separate fields, give --delimiter ,");
    }
    readings = best(readings, 1, headers::namedColumns);
    readings = best(readings, 1, reading -> fitsColumns(reading) ? 1 : 0);
    // A few bad rows must not decide.
    readings = best(readings, 0.8, DialectDetector::regularity);
    readings = best(readings, 1, reading -> -reading.usualRows.get(0).start());
    readings = best(readings, 1, reading -> ' ' - Math.min(' ', reading.dialect.separator()[0]));
    readings = best(readings, 1, DialectDetector::typedCharacters);
    readings =
        best(readings, 1, reading -> reading.dialect.padding() == Dialect.Padding.KEPT ? 1 : 0);
    if (readings.size() > 1 && regularity(readings.get(0)) < 0.75) {
      throw new BadInputException(
          file
              + " does not look like a table: no separator gives its lines the same number of fields. If it is one, give --delimiter.");
    } else if (readings.size() > 1) {
      throw new BadInputException(
          file
              + ": its fields may be separated by "
              + readings.get(0).dialect.separatorName()
              + " or by "
              + readings.get(1).dialect.separatorName()
              + ". Say which with --delimiter. A log or other text that is no table cannot be loaded as it is.");
    }
    Sample best = readings.get(0);
    if (best.dialect.isSeparatedBy('|') && head.contains(PIPED_TILDE)) {
      Sample longer = read(PIPED_TILDE);
      best = 2 * longer.width - 1 == best.width ? longer : best;
    }
    // In a file of one column, a few values that hold a pipe do not make it the separator.
    return regularity(best) < 0.25 && !headers.fitsColumns(best) ? read(",") : best;
  }

  /** The head as read with this separator, and with whatever else was not given detected. */
  Sample read(String separator) {
    Sample sample = withLineEnds(given.dialect(separator));
    if (!sample.dialect.preset().isCsv()) {
      return sample;
    }
    if (given.padding() == null && !separator.contains(" ") && head.contains(" ")) {
      Sample trimmed = new Sample(head, sample.dialect.with(Dialect.Padding.TRIMMED));
      sample = trimmed.isPadded() ? trimmed : sample;
    }
    return given.quote() == null ? withQuoting(sample) : sample;
  }

  /** Whether the first comma of the first line, and of most others, lies inside a time. */
  private boolean splitsTimes(Sample reading) {
    Predicate<Sample.Row> hasTime = row -> MILLISECONDS.matcher(reading.line(row)).lookingAt();
    return reading.dialect.isSeparatedBy(',')
        && !reading.usualRows.isEmpty()
        && hasTime.test(reading.rows.get(0))
        && 2 * reading.usualRows.stream().filter(hasTime).count() > reading.usualRows.size();
  }

  /** Whether every record is as wide as the first, and dividing it brings out numbers or dates. */
  private static boolean isTable(Sample reading) {
    int count = reading.rows.size();
    return count > 1
        && regularity(reading) == 1
        && !FieldKind.of(reading.line(reading.rows.get(count - 1))).isTyped()
        && typedCharacters(reading) > 0;
  }

  /** One column of addresses or times of day looks just the same. */
  private Sample unlessOrdinary(Sample reading) {
    if (reading.dialect.isSeparatedBy(' ') || reading.dialect.isSeparatedBy(':')) {
      throw new BadInputException(
          file
              + ": it may have one column, or fields separated by "
              + reading.dialect.separatorName()
              + ". Name that separator with --delimiter, or give --delimiter , for one column.");
    }
    return reading;
  }

  private List<Sample> readings(List<String> separators) {
    return separators.stream()
        .filter(separator -> head.contains(separator) && !given.reserves(separator))
        .map(this::read)
        .filter(reading -> reading.width > 1)
        .toList();
  }

  /** Those that have at least this share of the highest score. */
  private static List<Sample> best(
      List<Sample> readings, double share, ToDoubleFunction<Sample> score) {
    if (readings.size() == 1) {
      return readings;
    }
    double top = readings.stream().mapToDouble(score).max().orElseThrow();
    return readings.stream()
        .filter(reading -> score.applyAsDouble(reading) >= share * top)
        .toList();
  }

  private boolean fitsColumns(Sample reading) {
    return headers.fitsColumns(reading) && regularity(reading) >= 0.5;
  }

  private static double regularity(Sample reading) {
    return (double) reading.usualRows.size() / reading.rows.size();
  }

  private static int typedCharacters(Sample reading) {
    return reading.usualRows.stream()
        .limit(ROWS_TO_WEIGH)
        .flatMap(row -> reading.texts(row).stream())
        .mapToInt(text -> FieldKind.of(text).isTyped() ? text.length() : 0)
        .sum();
  }

  /** A CR by itself is a line end if the first record ends with one, or if that gives more rows. */
  private Sample withLineEnds(Dialect dialect) {
    Sample sample = new Sample(head, dialect);
    boolean escapesCr = !dialect.preset().isCsv() && dialect.preset().escape != Dialect.NONE;
    if (escapesCr || !head.contains("\r")) {
      return sample;
    }
    Sample any = new Sample(head, dialect.with(Dialect.LineEnds.ANY));
    boolean firstEndsInCr = !any.rows.isEmpty() && head.bytes()[any.rows.get(0).end() - 1] == '\r';
    return firstEndsInCr || any.usualRows.size() > sample.usualRows.size() ? any : sample;
  }

  /**
   * Spark's backslashes count if they mend every record. Single quotes count if they are in every
   * record. Files with tabs or pipes are often written with no quoting, which shows when more of
   * their quotes are out of place than in place.
   */
  private Sample withQuoting(Sample sample) {
    long quoted = sample.quotedRows();
    if (given.escape() == null && head.contains("\\\"")) {
      Sample spark = new Sample(head, sample.dialect.with(Preset.SPARK));
      if (spark.faults() == 0 && spark.usualRows.size() > sample.usualRows.size()) {
        return spark;
      }
    }
    if (sample.faults() > quoted && sample.dialect.hasTabsOrPipes()) {
      Sample unquoted = new Sample(head, sample.dialect.withQuote(Dialect.NONE));
      return !hasUnclosedQuote(sample) && unquoted.usualRows.size() > sample.usualRows.size()
          ? unquoted
          : sample;
    }
    if (quoted == 0 && head.contains("'")) {
      Sample single = new Sample(head, sample.dialect.withQuote('\''));
      boolean everywhere =
          single.faults() == 0 && single.quotedRows() >= Math.max(2, single.usualRows.size() - 1);
      return everywhere ? single : sample;
    }
    return sample;
  }

  private static boolean hasUnclosedQuote(Sample sample) {
    return sample.rows.get(sample.rows.size() - 1).fault() == Tokenizer.Fault.UNCLOSED_QUOTE;
  }
}
