package dev.partload.delimited.column;

import dev.partload.delimited.literal.FixedWidthTimes;
import dev.partload.delimited.literal.NumberText;
import dev.partload.delimited.literal.TimeLayout;
import dev.partload.delimited.literal.ValueConventions;
import dev.partload.delimited.options.ValueOptions;
import dev.partload.delimited.token.Cell;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Values;
import dev.partload.table.value.ZoneClock;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/** Reads dates and timestamps, each by the {@link TimeLayout} of its shape. */
final class TimeParser extends LiteralParser {
  private static final String HIVES_DATE = "\\d{4}-\\d\\d-\\d\\d";
  private static final String HIVES_TIMESTAMP =
      HIVES_DATE + "[ T]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?";
  private static final int NANOS_A_SECOND = 1_000_000_000;

  private final ColumnType type;
  private final ZoneId zone;
  private final TimeFormats formats;

  /** Set if times without an offset must be moved to UTC. */
  private final @Nullable ZoneClock clock;

  private final @Nullable InferredColumn inferred;
  private final FixedWidthTimes common;
  private final LayoutCache layouts = new LayoutCache(this::layoutOf);
  private final TimeLayout.Result time = new TimeLayout.Result();

  /** Null unless the column's times are first taken for counts since 1970. */
  private final @Nullable NumberText count;

  private final int placesToNanos;

  TimeParser(
      ColumnType type,
      ValueConventions spelling,
      Typing typing,
      @Nullable InferredColumn inferred,
      ParseContext context) {
    super(typing);
    ValueOptions options = context.options().values;
    boolean isDate = type.kind() == ColumnType.Kind.DATE;
    this.type = type;
    this.inferred = inferred;
    ValueParser values = context.valueReader(spelling);
    zone = type.isInstant() ? ZoneOffset.UTC : options.zone();
    formats = type.isInstant() ? values.instants().inUtc : values.times;
    clock = type.isInstant() && !ZoneClock.isUtc(options.zone()) ? values.instants().clock : null;
    common = new FixedWidthTimes(context.months());
    placesToNanos = formats.placesToNanos();
    count = placesToNanos > 0 && !isDate && typing == Typing.DECLARED ? new NumberText() : null;
  }

  @Override
  int parseCommon(
      byte[] bytes, long[] cells, int first, int rows, ColumnVector vector, int[] misses) {
    long model = model(cells, first, rows);
    TimeLayout layout =
        count != null || Cell.length(model) == 0
            ? null
            : layouts.find(bytes, Cell.start(model), Cell.length(model));
    int left =
        layout == null || (clock != null && !layout.namesInstants())
            ? -1
            : common.parse(layout, model, bytes, cells, first, rows, vector, misses);
    return left < 0 ? CellParser.leaveAll(rows, misses) : left;
  }

  @Override
  boolean store(byte[] bytes, int start, int end, ColumnVector vector, int row) {
    if (count == null || !readCount(count, bytes, start, end)) {
      TimeLayout layout = layouts.find(bytes, start, end - start);
      if (layout == null || layout.read(bytes, start, time) != null) {
        return false;
      }
      if (clock != null && !layout.namesInstants()) {
        time.epochSecond = clock.instantOf(time.epochSecond);
        if (time.epochSecond == ZoneClock.NO_INSTANT) {
          return false;
        }
      }
    }
    if (vector instanceof TimestampColumnVector times) {
      Values.setTimestamp(times, row, time.epochSecond, time.nanos);
      return true;
    }
    long day = time.epochSecond / Values.SECONDS_A_DAY;
    ((LongColumnVector) vector).vector[row] = day;
    return day * Values.SECONDS_A_DAY == time.epochSecond && time.nanos == 0;
  }

  /** Takes the counts whose nanoseconds fit a long: from 1677 to 2262. */
  private boolean readCount(NumberText number, byte[] bytes, int start, int end) {
    if (!number.read(bytes, start, end, ValueConventions.DecimalMark.POINT)) {
      return false;
    }
    long magnitude = number.unscaled(placesToNanos);
    long nanos = number.minus == 0 ? magnitude : -magnitude;
    time.epochSecond = TimeLayout.inZone(Math.floorDiv(nanos, NANOS_A_SECOND), zone);
    time.nanos = Math.floorMod(nanos, NANOS_A_SECOND);
    return magnitude >= 0;
  }

  private @Nullable TimeLayout layoutOf(String text) {
    boolean isTaken =
        typing == Typing.HIVE
            ? text.matches(type.kind() == ColumnType.Kind.DATE ? HIVES_DATE : HIVES_TIMESTAMP)
            : inferred == null || inferred.keepsType(text);
    return isTaken ? formats.layoutOf(text, type) : null;
  }
}
