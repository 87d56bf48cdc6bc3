package dev.partload.jsonl;

import dev.partload.delimited.CellParsers;
import dev.partload.delimited.ValueRules;
import dev.partload.delimited.ValueSurvey;
import dev.partload.delimited.options.InferredType;
import dev.partload.delimited.stream.TextForm;
import dev.partload.delimited.token.ReaderLimits;
import dev.partload.delimited.token.TextBuffer;
import dev.partload.input.ExpectedColumns;
import dev.partload.input.NewColumns;
import dev.partload.input.Reject;
import dev.partload.input.RowCounter;
import dev.partload.input.SampledInput;
import dev.partload.io.BadInputException;
import dev.partload.io.InputFile;
import dev.partload.io.Messages;
import dev.partload.io.codec.InputCodec;
import dev.partload.table.type.Column;
import dev.partload.table.value.Utf8;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads as few records as will give columns to start from, and settle how dates are spelled. */
final class JsonLinesSampler implements JsonShape.Typing {
  private static final int FILES = 4;
  private static final int BYTES_FOR_TYPES = 256 << 10;
  private static final int BYTES_FOR_SPELLING = 32 << 10;
  private static final int LEAST_ROWS = 25;
  private static final long BYTES_FOR_DOUBT = 256 << 20;
  private static final int YEAR_DIGITS = 4;
  private static final int SURE_DIGITS = 15;
  private static final double LEAST_INFLATION = 3;

  private final ValueRules rules;
  private final Configuration conf;
  private final List<Column> known;
  private final List<String> partitionColumns;
  private final JsonShape shape;
  private final ValueSurvey survey;
  private final CellParsers parsers;
  private final TextBuffer text = new TextBuffer();
  private final Set<String> keys = new LinkedHashSet<>();
  private final Map<JsonShape, Map<String, InferredType>> forms = new HashMap<>();
  private String description = "JSON Lines";
  private @Nullable String firstFault;
  private String fileName = "";
  private long line;
  private long rows;
  private long bytes;
  private double inflation = 1;

  JsonLinesSampler(ValueRules rules, ExpectedColumns expected, Configuration conf) {
    List<Column> columns = expected.columns();
    partitionColumns = expected.partitionColumns();
    this.rules = rules;
    this.conf = conf;
    known = columns == null ? List.of() : columns;
    shape = JsonShape.ofRecords(known, columns == null || rules.newColumns() == NewColumns.ADD);
    survey = new ValueSurvey(rules);
    parsers = new CellParsers(rules, new RowCounter());
  }

  SampledInput sample(List<InputFile> files) throws IOException {
    int sampled = 0;
    // With a file for each day, the telling date is at the start of a later one.
    long most = Math.max(4 << 20, BYTES_FOR_DOUBT / Math.max(1, files.size()));
    int share =
        (shape.takesNewKeys() ? BYTES_FOR_TYPES : BYTES_FOR_SPELLING)
            / Math.max(1, Math.min(FILES, files.size()));
    for (InputFile file : files) {
      if (sampled >= FILES && !needsMore()) {
        break;
      }
      try (Lines lines = Lines.peek(file, rules.text(), text, conf)) {
        long before = rows;
        read(lines, sampled < FILES ? share : 0, most);
        sampled += rows > before ? 1 : 0;
      }
    }
    if (shape.fields().isEmpty() && rows > 0) {
      throw new BadInputException(
          Objects.requireNonNullElse(firstFault, "The records have no keys")
              + ". There is nothing to make columns of. Mend the input, or give --columns.");
    }
    return new JsonLinesSample(
        new JsonLinesSource(shape, survey.settle()),
        description,
        adviceOnAbsentColumns(),
        rows == 0 ? 100 : (double) bytes / rows,
        inflation);
  }

  /** Each date that starts with its day or its month has a vote on their order. */
  @Override
  public InferredType ofString(JsonShape place, String value) {
    Supplier<InferredType> type =
        () -> survey.see(place.path, place.declared, value, fileName, line);
    return value.indexOf('-') == YEAR_DIGITS ? byForm(place, '"' + value, type) : type.get();
  }

  @Override
  public InferredType ofNumber(JsonShape place, String value) {
    Supplier<InferredType> type = () -> parsers.typeOf("", value);
    // Whether a longer one fits a type depends on its digits.
    return value.length() <= SURE_DIGITS && value.indexOf('e') < 0 && value.indexOf('E') < 0
        ? byForm(place, value, type)
        : type.get();
  }

  /**
   * Types only the first of a place's values that differ in nothing but digits other than 0. Typing
   * is slow before it is compiled, and the job checks every value anyway.
   */
  private InferredType byForm(JsonShape place, String value, Supplier<InferredType> type) {
    char[] form = value.toCharArray();
    for (int i = 0; i < form.length; i++) {
      form[i] = form[i] > '1' && form[i] <= '9' ? '1' : form[i];
    }
    return forms
        .computeIfAbsent(place, unused -> new HashMap<>())
        .computeIfAbsent(new String(form), unused -> type.get());
  }

  private boolean needsMore() {
    return bytes < BYTES_FOR_DOUBT && (shape.fields().isEmpty() || survey.isInDoubt());
  }

  private void read(Lines lines, long share, long most) throws IOException {
    fileName = lines.fileName();
    long before = rows;
    for (line = 1;
        (text.offset() < share || rows - before < LEAST_ROWS || needsMore())
            && text.offset() < most
            && lines.hasNext();
        line++) {
      int start =
          JsonScanner.afterSpaces(
              text.bytes, Utf8.afterByteOrderMark(text.bytes, text.position, lines.limit));
      int end = JsonScanner.lineEnd(text.bytes, start);
      text.position = end + 1;
      if (end > start) {
        see(start, end, rows == before);
      }
    }
    TextForm form = lines.source.form();
    if (before == 0) {
      description =
          "JSON Lines, "
              + form.charset().name()
              + (form.codec() == InputCodec.NONE ? "" : ", " + form.codec());
    }
    if (form.codec() != InputCodec.NONE && rows > before && inflation == 1) {
      double ratio =
          (double) (text.offset() + text.limit - text.position) / lines.source.stored().bytesRead();
      // A codec reads ahead of what it has given.
      inflation = text.atEnd ? ratio : Math.max(LEAST_INFLATION, ratio);
    }
  }

  private void see(int start, int end, boolean isFirst) {
    JsonTree tree = JsonTree.of(text.bytes, start, end);
    boolean opensDocument =
        text.bytes[start] == '['
            || (text.bytes[start] == '{' && JsonScanner.afterSpaces(text.bytes, start + 1) == end);
    if (isFirst && opensDocument) {
      throw new BadInputException(
          Messages.printable(fileName)
              + " is a JSON document, and not JSON Lines with one object on each line. Convert it, as jq -c '.[]' does for an array.");
    }
    if (firstFault == null && tree.fault() != null) {
      firstFault = Reject.place(fileName, line) + ": " + tree.fault();
    }
    shape.see(tree.record(), this);
    if (keys.size() < ReaderLimits.COLUMNS) {
      keys.addAll(tree.record().keySet());
    }
    rows++;
    bytes += end - start + 1;
  }

  /** A record may leave out any key, so a misspelt column would be NULL with no sign of it. */
  private @Nullable String adviceOnAbsentColumns() {
    Set<String> absent = new LinkedHashSet<>(Column.names(known));
    keys.forEach(key -> absent.remove(shape.nameOf(key)));
    if (absent.isEmpty() || keys.isEmpty() || rules.allowsMissing()) {
      return null;
    } else if (absent.size() == known.size()) {
      throw new BadInputException(
          Messages.printable(fileName)
              + ": the first records have none of the columns "
              + Messages.list(Column.names(known))
              + ". Their keys are "
              + Messages.list(List.copyOf(keys))
              + ". Check that it is the right input, or give --allow-missing.");
    } else if (!Collections.disjoint(absent, partitionColumns)) {
      throw new BadInputException(
          Messages.printable(fileName)
              + ": the first records have no key for "
              + Messages.list(List.copyOf(absent))
              + "."
              + ExpectedColumns.adviceOnPartitions(absent, partitionColumns)
              + " Give --allow-missing to load NULL instead.");
    }
    return "The first records have no key for "
        + Messages.list(List.copyOf(absent))
        + ". A record without the key gets NULL, or the column's DEFAULT.";
  }
}
