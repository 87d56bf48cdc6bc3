package dev.partload.expr.function;

import dev.partload.expr.eval.BoxedFunction;
import dev.partload.expr.eval.DayCache;
import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.VectorEvaluator;
import dev.partload.table.StoredField;
import dev.partload.table.type.ColumnType;
import dev.partload.table.type.ColumnType.Kind;
import dev.partload.table.value.WideDecimalVector;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.iceberg.util.BucketUtil;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.TruncateUtil;

/**
 * Iceberg's transforms over batches. The arithmetic is that of its library, without the boxing. The
 * results are as a manifest holds them: see {@link IcebergValues}.
 */
public final class IcebergTransforms {
  /** No transform of Iceberg's: a float as a number that sorts -0 before 0, as Iceberg does. */
  public static final String FLOAT_ORDER = "order";

  private static final long MICROS_AN_HOUR = 3_600_000_000L;
  private static final long MICROS_A_DAY = 24 * MICROS_AN_HOUR;

  private IcebergTransforms() {}

  /** See {@link Expr#TRANSFORM}. */
  public static Evaluator compile(CallArguments args) {
    Evaluator value = IcebergValues.of(args.get(0), StoredField.Form.valueOf(args.constantText(2)));
    String[] words = args.constantText(1).split("[\\[\\]]", -1);
    return switch (words[0]) {
      case "identity" -> value;
      case "year", "month" -> calendar(value, words[0].equals("year"));
      case "day" -> day(value);
      case "hour" ->
          new OfLongs(
              ColumnType.INT,
              value,
              micros -> micros < 0 ? DateTimeUtil.microsToHours(micros) : micros / MICROS_AN_HOUR);
      case "bucket" -> bucket(value, Integer.parseInt(words[1]));
      case "truncate" -> truncate(value, Integer.parseInt(words[1]));
      case FLOAT_ORDER -> new FloatOrder(value);
      default -> throw new IllegalArgumentException("no transform: " + words[0]);
    };
  }

  /** The library's slow way is needed only before 1970, where it does not simply round down. */
  private static Evaluator day(Evaluator value) {
    return value.type().kind() == Kind.DATE
        ? value
        : new OfLongs(
            ColumnType.DATE,
            value,
            micros -> micros < 0 ? DateTimeUtil.microsToDays(micros) : micros / MICROS_A_DAY);
  }

  private static Evaluator calendar(Evaluator value, boolean inYears) {
    DayCache<Integer> ofDay =
        new DayCache<>() {
          @Override
          public Integer compute(LocalDate date) {
            int day = (int) date.toEpochDay();
            return inYears ? DateTimeUtil.daysToYears(day) : DateTimeUtil.daysToMonths(day);
          }
        };
    LongUnaryOperator before1970 =
        inYears ? DateTimeUtil::microsToYears : DateTimeUtil::microsToMonths;
    return new OfLongs(
        ColumnType.INT,
        value,
        value.type().kind() == Kind.DATE
            ? ofDay::get
            : micros ->
                micros < 0 ? before1970.applyAsLong(micros) : ofDay.get(micros / MICROS_A_DAY));
  }

  private static Evaluator bucket(Evaluator value, int count) {
    return switch (value.type().kind()) {
      case STRING, BINARY -> new BucketOfBytes(value, count);
      case DECIMAL ->
          BoxedFunction.of(
              ColumnType.INT,
              List.of(value),
              row -> bucketOf(BucketUtil.hash(row.decimal(0)), count));
      default ->
          new OfLongs(ColumnType.INT, value, number -> bucketOf(BucketUtil.hash(number), count));
    };
  }

  private static long bucketOf(int hash, int count) {
    return (hash & Integer.MAX_VALUE) % count;
  }

  private static Evaluator truncate(Evaluator value, int width) {
    ColumnType type = value.type();
    if (type.kind() == Kind.STRING || type.kind() == Kind.BINARY) {
      return new Prefix(value, width);
    }
    if (type.kind() == Kind.DECIMAL && !type.isShortDecimal()) {
      return new WideDecimalSteps(value, width);
    }
    return new OfLongs(
        type,
        value,
        type.kind() == Kind.INT
            ? number -> TruncateUtil.truncateInt(width, (int) number)
            : number -> TruncateUtil.truncateLong(width, number));
  }

  private static final class OfLongs extends VectorEvaluator {
    private final LongUnaryOperator function;

    OfLongs(ColumnType type, Evaluator operand, LongUnaryOperator function) {
      super(type, List.of(operand));
      this.function = function;
    }

    @Override
    public void compute(ColumnVector[] in, ColumnVector out, int size) {
      long[] values = longs(in[0]);
      long[] results = longs(out);
      for (int row = 0; row < size; row++) {
        results[row] = out.isNull[row] ? 0 : function.applyAsLong(values[row]);
      }
    }
  }

  private static final class BucketOfBytes extends VectorEvaluator {
    private final int count;

    BucketOfBytes(Evaluator operand, int count) {
      super(ColumnType.INT, List.of(operand));
      this.count = count;
    }

    @Override
    public void compute(ColumnVector[] in, ColumnVector out, int size) {
      BytesColumnVector values = (BytesColumnVector) in[0];
      for (int row = 0; row < size; row++) {
        if (!out.isNull[row]) {
          ByteBuffer bytes =
              ByteBuffer.wrap(values.vector[row], values.start[row], values.length[row]);
          longs(out)[row] = bucketOf(BucketUtil.hash(bytes), count);
        }
      }
    }
  }

  /** The first code points of a string, or the first bytes. */
  private static final class Prefix extends VectorEvaluator {
    private final int width;

    Prefix(Evaluator operand, int width) {
      super(operand.type(), List.of(operand));
      this.width = width;
    }

    @Override
    public void compute(ColumnVector[] in, ColumnVector out, int size) {
      BytesColumnVector values = (BytesColumnVector) in[0];
      for (int row = 0; row < size; row++) {
        if (!out.isNull[row]) {
          byte[] bytes = values.vector[row];
          int start = values.start[row];
          ((BytesColumnVector) out)
              .setRef(row, bytes, start, kept(bytes, start, values.length[row]));
        }
      }
    }

    private int kept(byte[] bytes, int start, int length) {
      boolean isText = type().isText();
      for (int i = 0, units = 0; i < length; i++) {
        boolean continuesCharacter = isText && (bytes[start + i] & 0xc0) == 0x80;
        if (!continuesCharacter && units++ == width) {
          return i;
        }
      }
      return length;
    }
  }

  /** A result may have a digit more than the type, which a boxed function would make NULL. */
  private static final class WideDecimalSteps extends VectorEvaluator {
    private final BigInteger width;

    WideDecimalSteps(Evaluator operand, int width) {
      super(operand.type(), List.of(operand));
      this.width = BigInteger.valueOf(width);
    }

    @Override
    public void compute(ColumnVector[] in, ColumnVector out, int size) {
      for (int row = 0; row < size; row++) {
        if (!out.isNull[row]) {
          ((WideDecimalVector) out)
              .set(row, TruncateUtil.truncateDecimal(width, ((WideDecimalVector) in[0]).get(row)));
        }
      }
    }
  }

  private static final class FloatOrder extends VectorEvaluator {
    FloatOrder(Evaluator operand) {
      super(ColumnType.BIGINT, List.of(operand));
    }

    @Override
    public void compute(ColumnVector[] in, ColumnVector out, int size) {
      for (int row = 0; row < size; row++) {
        long bits = Double.doubleToLongBits(doubles(in[0])[row]);
        longs(out)[row] = bits < 0 ? bits ^ Long.MAX_VALUE : bits;
      }
    }
  }
}
