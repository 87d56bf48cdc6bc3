package dev.partload.binary;

import static dev.partload.binary.VectorCast.NO_ROW;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.delimited.CellParsers;
import dev.partload.delimited.ValueRules;
import dev.partload.delimited.token.Cell;
import dev.partload.input.NewColumns;
import dev.partload.input.Reject;
import dev.partload.input.RowCounter;
import dev.partload.io.BadInputException;
import dev.partload.io.InputFile;
import dev.partload.io.Messages;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.Children;
import dev.partload.table.value.Utf8;
import dev.partload.table.value.ValueText;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import dev.partload.table.value.ZoneClock;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/**
 * Makes casts that lose nothing. A value that cannot stay as it is goes through its text, and so is
 * judged as that of a delimited file would be.
 */
final class StrictCasts {
  private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long MILLIS_A_DAY = 1000L * Values.SECONDS_A_DAY;

  private final ValueRules rules;
  private final RowCounter tally;
  private final CellParsers parsers;
  private final VectorCast.Misfits misfits;

  StrictCasts(ValueRules rules, RowCounter tally, VectorCast.Misfits misfits) {
    this.rules = rules;
    this.tally = tally;
    this.misfits = misfits;
    parsers = new CellParsers(rules, tally);
  }

  /** Throws a BadInputException if no value of the one type could be one of the other. */
  VectorCast of(ColumnType from, Column column, InputFile file) {
    ColumnType to = column.type();
    if (from.kind() == ColumnType.Kind.VOID) {
      return (values, count, rows) -> nulls(to, count);
    } else if (from.equals(to) && !needsLookingAt(from)) {
      return (values, count, rows) -> values;
    } else if (from.isNested() && from.kind() == to.kind()) {
      return to.kind() == ColumnType.Kind.STRUCT
          ? ofStructs(from, column, file)
          : ofCollections(from, column, file);
    } else if (from.isNested() || (to.isNested() && !from.isText())) {
      throw refusal(
          file,
          column,
          "has the type "
              + from
              + ", which cannot be read as "
              + to
              + ". Load it into a column of its own type.");
    } else if (CommonType.isTime(from)) {
      VectorCast rest =
          from.equals(to)
              ? (values, count, rows) -> values
              : from.kind() == to.kind() ? toInstants(column) : byText(from, column);
      return (values, count, rows) ->
          rest.apply(inRange(values, count, rows, column.name()), count, rows);
    } else if (staysAsItIs(from, to)) {
      return (values, count, rows) -> values;
    }
    return NumberCasts.of(from, to, byText(from, column));
  }

  static ColumnVector nulls(ColumnType type, int count) {
    ColumnVector vector = Vectors.create(type, Math.max(1, count));
    setNulls(vector);
    return vector;
  }

  private static void setNulls(ColumnVector vector) {
    vector.noNulls = false;
    Arrays.fill(vector.isNull, true);
    if (vector instanceof StructColumnVector struct) {
      Arrays.stream(struct.fields).forEach(StrictCasts::setNulls);
    }
  }

  /** Whether it has a part that is checked or made anew even where the types agree. */
  private static boolean needsLookingAt(ColumnType type) {
    return CommonType.isTime(type)
        || type.kind() == ColumnType.Kind.VOID
        || type.fields().stream().anyMatch(field -> needsLookingAt(field.type()));
  }

  private static boolean staysAsItIs(ColumnType from, ColumnType to) {
    return switch (to.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT ->
          from.isInteger() && from.maxInteger() <= to.maxInteger();
      case DOUBLE -> from.isFloating();
      case STRING -> from.isText();
      case BINARY -> from.isText() || from.equals(to);
      default -> from.equals(to);
    };
  }

  /** Other engines have days that Hive lacks, such as DuckDB's infinity. */
  private ColumnVector inRange(ColumnVector values, int count, int[] rows, String column) {
    long unit = values instanceof TimestampColumnVector ? MILLIS_A_DAY : 1;
    long[] times =
        values instanceof TimestampColumnVector stamps
            ? stamps.time
            : ((LongColumnVector) values).vector;
    long least = FIRST_DAY * unit;
    long end = (LAST_DAY + 1) * unit;
    for (int i = 0; i < count; i++) {
      if ((times[i] < least || times[i] >= end) && !values.isNull[i] && rows[i] != NO_ROW) {
        String day = LocalDate.ofEpochDay(Math.floorDiv(times[i], unit)).toString();
        lose(rows[i], column, day, "its year is not between 0 and 9999");
        Vectors.setNull(values, i);
      }
    }
    return values;
  }

  /** The file's reader has given wall-clock times, also for what the file holds as instants. */
  private VectorCast toInstants(Column column) {
    if (ZoneClock.isUtc(rules.zone())) {
      return (values, count, rows) -> values;
    }
    ZoneClock clock = new ZoneClock(rules.zone());
    TimestampColumnVector cast = new TimestampColumnVector(1);
    return (values, count, rows) -> {
      TimestampColumnVector times = (TimestampColumnVector) values;
      cast.ensureSize(count, false);
      cast.reset();
      for (int i = 0; i < count; i++) {
        boolean isNull = times.isNull[i] || rows[i] == NO_ROW;
        long instant =
            isNull ? ZoneClock.NO_INSTANT : clock.instantOf(Values.epochSecond(times, i));
        if (instant != ZoneClock.NO_INSTANT) {
          Values.setTimestamp(cast, i, instant, times.nanos[i]);
          continue;
        }
        Vectors.setNull(cast, i);
        if (!isNull && Values.get(times, column.type(), i) instanceof LocalDateTime wall) {
          lose(
              rows[i],
              column.name(),
              ValueText.of(wall, column.type()),
              clock.objection(wall) + "; if the file has instants too, leave out --timezone");
        }
      }
      return cast;
    };
  }

  private VectorCast byText(ColumnType from, Column column) {
    CellParsers.Parser parser = parsers.parser(column, null);
    ByteBuilder text = new ByteBuilder(256);
    ColumnVector cast = Vectors.create(column.type(), 1);
    return (values, count, rows) -> {
      long[] cells = new long[count];
      text.setSize(0);
      for (int i = 0; i < count; i++) {
        cells[i] =
            values.isNull[i] || rows[i] == NO_ROW ? Cell.MISSING : print(values, from, i, text);
      }
      byte[] bytes = text.reserve(Cell.SLACK);
      for (int i = 0; from.kind() == ColumnType.Kind.BINARY && i < count; i++) {
        if (Utf8.firstInvalid(bytes, Cell.start(cells[i]), Cell.end(cells[i]))
            < Cell.end(cells[i])) {
          lose(rows[i], column.name(), shown(bytes, cells[i]), "its bytes are not text in UTF-8");
          cells[i] = Cell.MISSING;
        }
      }
      cast.ensureSize(count, false);
      parser.parse(
          bytes,
          cells,
          count,
          cast,
          (i, reason, disproves) ->
              misfits.add(rows[i], column.name(), shown(bytes, cells[i]), reason));
      return cast;
    };
  }

  private static long print(ColumnVector values, ColumnType type, int i, ByteBuilder text) {
    int start = text.size();
    if (values instanceof BytesColumnVector bytes) {
      text.write(bytes.vector[i], bytes.start[i], bytes.length[i]);
    } else {
      Object value = Objects.requireNonNull(Values.get(values, type, i));
      text.write(ValueText.of(value, type).getBytes(UTF_8));
    }
    return Cell.of(start, text.size()) | Cell.QUOTED;
  }

  private VectorCast ofStructs(ColumnType from, Column column, InputFile file) {
    List<Column> fields = column.type().fields();
    FieldMatch match = new FieldMatch(from.fields(), fields);
    if (!match.unknown.isEmpty() && rules.newColumns() != NewColumns.IGNORE) {
      throw refusal(
          file,
          column,
          "has the new field "
              + Messages.quote(match.unknown.get(0).name())
              + ". Add it with ALTER TABLE CHANGE COLUMN, or give --new-columns ignore to leave it out.");
    }
    VectorCast[] casts = new VectorCast[fields.size()];
    for (int i = 0; i < casts.length; i++) {
      ColumnType stored = match.fieldOf[i] < 0 ? ColumnType.VOID : from.child(match.fieldOf[i]);
      casts[i] =
          of(
              stored,
              new Column(column.name() + "." + fields.get(i).name(), fields.get(i).type()),
              file);
    }
    StructColumnVector cast = new StructColumnVector(1, new ColumnVector[casts.length]);
    return (values, count, rows) -> {
      int[] live = new int[count];
      Arrays.setAll(live, i -> values.isNull[i] ? NO_ROW : rows[i]);
      for (int i = 0; i < casts.length; i++) {
        ColumnVector field = Children.vector(values, Math.max(0, match.fieldOf[i]));
        cast.fields[i] = casts[i].apply(field, count, live);
      }
      cast.isNull = values.isNull;
      cast.noNulls = values.noNulls;
      return cast;
    };
  }

  private VectorCast ofCollections(ColumnType from, Column column, InputFile file) {
    ColumnType to = column.type();
    List<VectorCast> casts = new ArrayList<>();
    for (int i = 0; i < to.fields().size(); i++) {
      casts.add(of(from.child(i), new Column(column.name() + "[]", to.child(i)), file));
    }
    MultiValuedColumnVector cast = (MultiValuedColumnVector) Vectors.create(to, 1);
    return (values, count, rows) -> {
      MultiValuedColumnVector stored = (MultiValuedColumnVector) values;
      int entries = stored.childCount;
      int[] owners = new int[entries];
      Arrays.fill(owners, NO_ROW);
      for (int i = 0; i < count; i++) {
        if (!stored.isNull[i] && rows[i] != NO_ROW && stored.lengths[i] > 0) {
          int first = (int) stored.offsets[i];
          Arrays.fill(owners, first, first + (int) stored.lengths[i], rows[i]);
        }
      }
      cast.isNull = stored.isNull;
      cast.noNulls = stored.noNulls;
      cast.offsets = stored.offsets;
      cast.lengths = stored.lengths;
      cast.childCount = entries;
      ColumnVector first = casts.get(0).apply(Children.vector(stored, 0), entries, owners);
      if (cast instanceof MapColumnVector map) {
        map.keys = first;
        map.values = casts.get(1).apply(Children.vector(stored, 1), entries, owners);
        for (int i = 0; !staysAsItIs(from.child(0), to.child(0)) && i < count; i++) {
          if (rows[i] != NO_ROW && !Vectors.hasSoundKeys(map, to, i)) {
            misfits.add(rows[i], column.name(), "{...}", "a key is null or comes twice");
          }
        }
      } else {
        ((ListColumnVector) cast).child = first;
      }
      return cast;
    };
  }

  private void lose(int row, String column, String value, String reason) {
    if (rules.isStrict()) {
      misfits.add(row, column, value, reason);
    } else {
      tally.valuesNulled++;
    }
  }

  private static String shown(byte[] bytes, long cell) {
    return Reject.shown(bytes, Cell.start(cell), Cell.end(cell));
  }

  private static BadInputException refusal(InputFile file, Column column, String rest) {
    return new BadInputException(
        Messages.printable(file.shownName() + ": the column " + column.name() + " " + rest));
  }
}
