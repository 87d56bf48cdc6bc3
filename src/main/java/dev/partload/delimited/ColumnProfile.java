package dev.partload.delimited;

import dev.partload.delimited.column.TypeInference;
import dev.partload.delimited.detect.FieldKind;
import dev.partload.delimited.detect.OddRows;
import dev.partload.delimited.literal.ValueConventions;
import dev.partload.delimited.options.InferredType;
import dev.partload.delimited.options.ValueOptions;
import dev.partload.delimited.token.Dialect;
import dev.partload.input.Reject;
import dev.partload.table.type.ColumnType;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a sample of one column says about its spelling and, if that is not known, its type. */
final class ColumnProfile {
  private static final int VALUES_FOR_A_KIND = 3;
  private static final Pattern STATED_ZONE =
      Pattern.compile(":\\d\\d.*?(Z|UTC|GMT|[+-]\\d\\d:?\\d*|\\w/\\w+)( UTC)?$");
  private static final Pattern SHORT_DATE = Pattern.compile("\\d\\d?/\\d\\d?/\\d\\d");

  /** Readers for the two ways in which a number or a date may be meant, and for neither. */
  record Readers(
      TypeInference pointOrMonth,
      TypeInference commaOrDay,
      TypeInference unsettled,
      ValueOptions options) {
    static Readers of(ValueOptions options) {
      ValueConventions given = options.spelling();
      return new Readers(
          new TypeInference(
              options,
              given.or(
                  new ValueConventions(
                      ValueConventions.DecimalMark.POINT, ValueConventions.DayOrder.MONTH_FIRST))),
          new TypeInference(
              options,
              given.or(
                  new ValueConventions(
                      ValueConventions.DecimalMark.COMMA, ValueConventions.DayOrder.DAY_FIRST))),
          new TypeInference(options, given),
          options);
    }
  }

  /** A value that reads both ways, and where it is. */
  record Doubt(String place, String value) {}

  /** The values that read only the first way, and only the second. */
  static final class Votes {
    int first;
    int second;
    @Nullable Doubt doubt;
  }

  final String name;

  /** Null if it is to be inferred. */
  final @Nullable ColumnType type;

  private final Readers readers;
  private final Dialect dialect;
  private final Votes numbers = new Votes();
  private final Votes dates = new Votes();
  private InferredType firstShape = InferredType.NOTHING;
  private InferredType secondShape = InferredType.NOTHING;

  /** A word such as NA that makes the column text, and the shape of all other values. */
  private @Nullable String placeholder;

  private InferredType withoutPlaceholders = InferredType.NOTHING;

  /** A value that makes the column text, though it looks like a date or a time. */
  @Nullable String oddTime;

  /** Whether some time has an offset or a zone other than the one to which it is moved. */
  boolean hasMovedTimes;

  private final boolean isLabel;
  private int values;
  private boolean needsDayOrder;

  ColumnProfile(String name, @Nullable ColumnType type, Readers readers, Dialect dialect) {
    this.name = name;
    this.type = type;
    this.readers = readers;
    this.dialect = dialect;
    isLabel = type == null && readers.options.isLabel(name);
  }

  /** Whether more values could tell anything. */
  boolean listens() {
    return type == null
        ? !(firstShape.isText() && secondShape.isText())
            || (placeholder != null && !withoutPlaceholders.isText())
        : canBeNumber() || canBeTime();
  }

  /** Whether a value is unlike all the others, of which there are enough to tell. */
  boolean standsOut(String text) {
    return type == null
        && values >= VALUES_FOR_A_KIND
        && OddRows.isOdd(text, firstShape.isText() ? secondShape : firstShape)
        && firstShape.join(readers.pointOrMonth.of(text)).isText();
  }

  void see(String text, String fileName, long line) {
    values++;
    if (type != null && canBeNumber() && !hasMark(text)) {
      return;
    }
    InferredType first = of(readers.pointOrMonth, text);
    needsDayOrder |= first.isTime() && readers.pointOrMonth.neededDayOrder();
    InferredType second = hasMark(text) ? of(readers.commaOrDay, text) : first;
    hasMovedTimes = hasMovedTimes || ((first.isTime() || second.isTime()) && isMoved(text));
    boolean hasComma = text.indexOf(',') >= 0;
    if (type == null && second.kind() == InferredType.Kind.NUMBER && dialect.isSeparatedBy(',')) {
      // In a file of commas, "1,2" is as likely a list.
      second = first;
    }
    if (type == null
        && oddTime == null
        && first.isText()
        && second.isText()
        && looksLikeTime(text)) {
      oddTime = text;
    }
    if (first.isText() && FieldKind.standsForNoValue(text)) {
      placeholder = placeholder == null ? text : placeholder;
    } else {
      withoutPlaceholders = withoutPlaceholders.join(first.isText() ? second : first);
    }
    firstShape = firstShape.join(first);
    secondShape = secondShape.join(second);
    Votes votes = first.isTime() || second.isTime() ? dates : numbers;
    if (first.isText() != second.isText()) {
      votes.first += second.isText() ? 1 : 0;
      votes.second += first.isText() && (hasComma || second.isTime()) ? 1 : 0;
    } else if (votes.doubt == null
        && (first.isTime()
            ? readers.unsettled.of(text).isText()
            : first.scale() != second.scale())) {
      votes.doubt = new Doubt(Reject.place(fileName, line), text);
    }
  }

  /** The word, such as NA, that alone keeps an inferred column from having a type. */
  @Nullable String placeholder() {
    return type == null && !withoutPlaceholders.type().isText() ? placeholder : null;
  }

  /** What the column's own values settle. */
  ValueConventions spelling() {
    ValueConventions.DecimalMark mark = ValueConventions.DecimalMark.UNSETTLED;
    if (canBeNumber() && numbers.first + numbers.second > 0) {
      mark =
          numbers.second > numbers.first
              ? ValueConventions.DecimalMark.COMMA
              : ValueConventions.DecimalMark.POINT;
    }
    ValueConventions.DayOrder order = ValueConventions.DayOrder.UNSETTLED;
    if (canBeTime() && dates.first + dates.second > 0 && !contradictsItself()) {
      order =
          dates.second > dates.first
              ? ValueConventions.DayOrder.DAY_FIRST
              : ValueConventions.DayOrder.MONTH_FIRST;
    }
    return new ValueConventions(mark, order);
  }

  /** Whether some dates have the day first, some the month, and some could be either. */
  boolean contradictsItself() {
    return canBeTime() && dates.first > 0 && dates.second > 0 && dates.doubt != null;
  }

  /** Whether it has dates such as 1/1/2024, which read alike both ways but are not the last. */
  boolean awaitsDayOrder(ValueConventions spelling) {
    return needsDayOrder
        && canBeTime()
        && spelling.dayOrder() == ValueConventions.DayOrder.UNSETTLED;
  }

  /** A date that this spelling cannot read. */
  @Nullable Doubt dateInDoubt(ValueConventions spelling) {
    return canBeTime()
            && (spelling.dayOrder() == ValueConventions.DayOrder.UNSETTLED || contradictsItself())
        ? dates.doubt
        : null;
  }

  /**
   * A number such as 1,234 that this spelling cannot read. A point is taken for a decimal one,
   * except among semicolons, which come from places that group with it.
   */
  @Nullable Doubt numberInDoubt(ValueConventions spelling) {
    Doubt doubt =
        canBeNumber() && spelling.decimalMark() == ValueConventions.DecimalMark.UNSETTLED
            ? numbers.doubt
            : null;
    return doubt != null && (doubt.value.contains(",") || dialect.isSeparatedBy(';'))
        ? doubt
        : null;
  }

  /** Whether its values so far leave open a question that it may yet raise. */
  boolean isSilent(ValueConventions spelling) {
    if (type == null) {
      return false;
    }
    return canBeTime()
        ? values == 0 && spelling.dayOrder() == ValueConventions.DayOrder.UNSETTLED
        : canBeNumber()
            && !type.isInteger()
            && spelling.decimalMark() == ValueConventions.DecimalMark.UNSETTLED;
  }

  InferredType shape(ValueConventions spelling) {
    boolean second =
        secondShape.isTime()
            ? spelling.dayOrder() == ValueConventions.DayOrder.DAY_FIRST
            : secondShape.kind() == InferredType.Kind.NUMBER
                && spelling.decimalMark() == ValueConventions.DecimalMark.COMMA;
    return second ? secondShape : firstShape;
  }

  /** The part of a spelling that this column's values depend on. */
  ValueConventions partOf(ValueConventions spelling) {
    // A point that nothing proved was read as a decimal one, and the next file must agree.
    ValueConventions.DecimalMark mark =
        spelling.decimalMark() == ValueConventions.DecimalMark.UNSETTLED && numbers.doubt != null
            ? ValueConventions.DecimalMark.POINT
            : spelling.decimalMark();
    boolean isMoot =
        dialect.isSeparatedBy(',')
            && mark == ValueConventions.DecimalMark.POINT
            && numbers.first == 0
            && numbers.doubt == null
            && readers.options.spelling().decimalMark() != mark;
    return new ValueConventions(
        canBeNumber() && !isMoot ? mark : ValueConventions.DecimalMark.UNSETTLED,
        canBeTime() ? spelling.dayOrder() : ValueConventions.DayOrder.UNSETTLED);
  }

  private InferredType of(TypeInference reader, String text) {
    return isLabel ? reader.of(text).asLabel() : reader.of(text);
  }

  private boolean isMoved(String time) {
    Matcher stated = STATED_ZONE.matcher(time);
    return stated.find()
        && !(readers.options.zone().equals(ZoneOffset.UTC)
            && stated.group(1).matches("Z|UTC|GMT|[+-][0:]+"));
  }

  private boolean canBeNumber() {
    if (type == null) {
      return firstShape.kind() == InferredType.Kind.NUMBER
          || secondShape.kind() == InferredType.Kind.NUMBER;
    }
    ColumnType.Kind kind = type.kind();
    return type.isInteger()
        || kind == ColumnType.Kind.DECIMAL
        || kind == ColumnType.Kind.DOUBLE
        || kind == ColumnType.Kind.FLOAT;
  }

  boolean canBeTime() {
    return type == null
        ? firstShape.isTime() || secondShape.isTime()
        : type.kind() == ColumnType.Kind.DATE || type.kind() == ColumnType.Kind.TIMESTAMP;
  }

  /** Also with a year of two digits, which needs a pattern. */
  private static boolean looksLikeTime(String text) {
    return FieldKind.of(text) == FieldKind.TIME || SHORT_DATE.matcher(text).matches();
  }

  private static boolean hasMark(String text) {
    return text.indexOf('.') >= 0
        || text.indexOf(',') >= 0
        || text.indexOf('/') > 0
        || text.indexOf('-') > 0;
  }
}
