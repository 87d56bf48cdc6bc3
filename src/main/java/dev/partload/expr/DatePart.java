package dev.partload.expr;

import dev.partload.table.ColumnType;
import dev.partload.table.Values;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** year, month, day and the other parts of a date. */
final class DatePart extends Computed {
  private final DayMemo<Integer> parts;

  private DatePart(String part, Evaluator date) {
    super(ColumnType.INT, List.of(date));
    parts =
        new DayMemo<>() {
          @Override
          Integer compute(LocalDate day) {
            return switch (part) {
              case "year" -> day.getYear();
              case "quarter" -> (day.getMonthValue() + 2) / 3;
              case "month" -> day.getMonthValue();
              case "weekofyear" -> day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
              case "dayofweek" -> day.getDayOfWeek().getValue() % 7 + 1;
              default -> day.getDayOfMonth();
            };
          }
        };
  }

  static Evaluator compile(Arguments args) {
    Evaluator time = args.expect(1, 1).time(0);
    return switch (args.function()) {
      case "hour" -> new OfTime(3600, 24, time);
      case "minute" -> new OfTime(60, 60, time);
      case "second" -> new OfTime(1, 60, time);
      default -> new DatePart(args.function(), Casts.to(time, ColumnType.DATE));
    };
  }

  @Override
  void compute(ColumnVector[] in, ColumnVector out, int size) {
    long[] days = longs(in[0]);
    long[] result = longs(out);
    for (int row = 0; row < size; row++) {
      if (!out.isNull[row]) {
        result[row] = parts.get(days[row]);
      }
    }
  }

  private static final class OfTime extends Computed {
    private final int seconds;
    private final int count;

    OfTime(int seconds, int count, Evaluator time) {
      super(
          ColumnType.INT,
          List.of(
              time.type().isText()
                  ? new TextToTime(TextToTime.Form.TIME_OF_DAY, time)
                  : Casts.to(time, ColumnType.TIMESTAMP)));
      this.seconds = seconds;
      this.count = count;
    }

    @Override
    void compute(ColumnVector[] in, ColumnVector out, int size) {
      TimestampColumnVector times = (TimestampColumnVector) in[0];
      long[] result = longs(out);
      for (int row = 0; row < size; row++) {
        result[row] =
            Math.floorMod(Values.epochSecond(times, row), DayMemo.SECONDS_PER_DAY)
                / seconds
                % count;
      }
    }
  }
}
