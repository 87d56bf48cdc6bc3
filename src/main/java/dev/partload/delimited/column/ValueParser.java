package dev.partload.delimited.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.delimited.literal.ParseFailure;
import dev.partload.delimited.literal.ValueConventions;
import dev.partload.delimited.options.ValueOptions;
import dev.partload.delimited.token.Cell;
import dev.partload.delimited.token.Dialect;
import dev.partload.delimited.token.Preset;
import dev.partload.input.RowCounter;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.HiveValues;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one primitive value as an object, and applies the rules for one that does not fit. */
final class ValueParser {
  final TimeFormats times;

  private final ValueOptions options;
  private final Dialect dialect;
  private final RowCounter tally;
  private final ValueConventions.DecimalMark mark;
  private final Map<ColumnType, NumberParser> numbers = new HashMap<>();
  private final boolean markIsInferred;
  private final ValueConventions.DayOrder dayOrder;
  private @Nullable InstantFormats instants;

  ValueParser(ValueOptions options, Dialect dialect, ValueConventions spelling, RowCounter tally) {
    this.options = options;
    this.dialect = dialect;
    this.tally = tally;
    mark = spelling.decimalMark();
    dayOrder = spelling.dayOrder();
    times = new TimeFormats(options, dayOrder);
    // Among commas a point needs no proof.
    markIsInferred =
        options.spelling().decimalMark() == ValueConventions.DecimalMark.UNSETTLED
            && (spelling.decimalMark() == ValueConventions.DecimalMark.COMMA
                || !dialect.isSeparatedBy(','));
  }

  /**
   * The value of a cell that is no null marker. It may be a {@link ParseFailure} under strict
   * rules, or if it disproves the spelling.
   */
  @Nullable Object read(byte[] bytes, long cell, ColumnType type) {
    if (type.kind() == ColumnType.Kind.BINARY) {
      return dialect.preset() == Preset.POSTGRES
          ? PostgresValues.bytes(dialect.text(bytes, cell))
          : binary(bytes, cell);
    } else if (type.isText()) {
      return read(dialect.text(bytes, cell), type);
    } else if (options.rules() != ValueOptions.Rules.HIVE) {
      return read(dialect.text(bytes, Cell.trimmed(bytes, cell)), type);
    }
    // Hive undoes escapes only in text.
    String text = Cell.text(bytes, cell);
    Object value = type.kind() == ColumnType.Kind.TIMESTAMP ? times.byTimestampFormats(text) : null;
    if (value == null) {
      value = HiveValues.parse(text, type);
      tally.valuesCut += value != null && HiveValues.isCut(text, value) ? 1 : 0;
    }
    value = held(value, type);
    tally.valuesNulled += value == null && !text.isEmpty() ? 1 : 0;
    return value;
  }

  @Nullable Object read(String text, ColumnType type) {
    Object value = spelled(text, type);
    if (!(value instanceof ParseFailure refusal)
        || options.rules() == ValueOptions.Rules.STRICT
        || disprovesSpelling(refusal)) {
      return value;
    }
    Object cut = held(HiveValues.parse(text, type), type);
    tally.valuesNulled += cut == null ? 1 : 0;
    tally.valuesCut += cut == null ? 0 : 1;
    return cut;
  }

  InstantFormats instants() {
    if (instants == null) {
      instants = new InstantFormats(options, dayOrder);
    }
    return instants;
  }

  /** Hive's rules give a wall-clock time. */
  private @Nullable Object held(@Nullable Object value, ColumnType type) {
    return type.isInstant() && value instanceof LocalDateTime wall
        ? instants().clock.inUtc(wall)
        : value;
  }

  /** Whether the value shows that a spelling which was detected, not given, may be wrong. */
  boolean disprovesSpelling(ParseFailure refusal) {
    return switch (refusal.obstacle()) {
      case THE_VALUE -> false;
      case DECIMAL_MARK -> markIsInferred;
      case DAY_ORDER -> options.spelling().dayOrder() == ValueConventions.DayOrder.UNSETTLED;
    };
  }

  /** A refusal under strict rules. Under the others null, and the loss is counted. */
  @Nullable ParseFailure lose(String reason) {
    if (options.rules() == ValueOptions.Rules.STRICT) {
      return new ParseFailure(reason);
    }
    tally.valuesCut++;
    return null;
  }

  /** The refusal under strict rules. Under the others null, and that is counted. */
  @Nullable ParseFailure drop(ParseFailure refusal) {
    if (options.rules() == ValueOptions.Rules.STRICT) {
      return refusal;
    }
    tally.valuesNulled++;
    return null;
  }

  private Object spelled(String text, ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> BooleanParser.read(text);
      case TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DECIMAL ->
          numbers
              .computeIfAbsent(type, key -> new NumberParser(key, mark, Typing.DECLARED))
              .read(text);
      case DATE, TIMESTAMP -> type.isInstant() ? instants().read(text) : times.read(text, type);
      case STRING, CHAR, VARCHAR -> text(text, type);
      case BINARY -> HiveValues.binary(text.getBytes(UTF_8));
      case VOID, ARRAY, MAP, STRUCT -> new ParseFailure("it is not of type " + type);
    };
  }

  private static Object text(String text, ColumnType type) {
    String held = HiveValues.text(text, type);
    boolean whole =
        type.kind() == ColumnType.Kind.CHAR
            ? text.substring(held.length()).replace(" ", "").isEmpty()
            : held.length() == text.length();
    return whole ? held : new ParseFailure("it is longer than " + type + " holds");
  }

  /** MySQL writes the bytes themselves, and Hive writes Base64. */
  private byte[] binary(byte[] bytes, long cell) {
    byte[] field;
    if (Cell.is(cell, Cell.ESCAPED) && options.rules() != ValueOptions.Rules.HIVE) {
      ByteBuilder plain = new ByteBuilder(Cell.length(cell));
      dialect.unescape(bytes, cell, plain);
      field = plain.toByteArray();
    } else {
      field = Arrays.copyOfRange(bytes, Cell.start(cell), Cell.end(cell));
    }
    return options.marks().hasBase64() && dialect.preset() != Preset.MYSQL
        ? HiveValues.binary(field)
        : field;
  }
}
