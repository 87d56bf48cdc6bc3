package dev.partload.expr.cast;

import dev.partload.expr.eval.BoxedFunction;
import dev.partload.expr.eval.Constant;
import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.Types;
import dev.partload.io.UsageException;
import dev.partload.table.type.ColumnType;
import dev.partload.table.type.ColumnType.Kind;
import dev.partload.table.value.HiveValues;
import dev.partload.table.value.ValueText;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Hive's conversions between types, both those that are written and those that are implied. */
public final class Casts {
  private static final List<String> FALSE_WORDS = List.of("", "false", "no", "off", "0");

  private Casts() {}

  public static Evaluator to(Evaluator operand, ColumnType type) {
    return to(operand, type, ZoneOffset.UTC);
  }

  /** The zone relates instants to wall-clock times. */
  public static Evaluator to(Evaluator operand, ColumnType type, ZoneId zone) {
    if (operand.type().kind() == type.kind() && operand.type().equals(type)) {
      return operand;
    }
    if (operand.type().kind() == Kind.VOID) {
      return new Constant(null, type);
    }
    Evaluator cast = convert(operand, operand.type(), type, zone);
    return operand instanceof Constant ? Constant.of(cast) : cast;
  }

  public static List<Evaluator> all(List<Evaluator> operands, ColumnType type) {
    List<Evaluator> cast = new ArrayList<>();
    for (Evaluator operand : operands) {
      cast.add(to(operand, type));
    }
    return cast;
  }

  private static Evaluator convert(
      Evaluator operand, ColumnType from, ColumnType type, ZoneId zone) {
    if (from.isNested() || type.isNested()) {
      if (from.kind() != type.kind() || from.fields().size() != type.fields().size()) {
        throw impossible(from, type, "");
      }
      return new NestedCast(operand, type, zone);
    }
    if (from.isInstant()) {
      return to(InstantCasts.toWallClock(operand, zone), type);
    }
    if (type.isInstant()) {
      return InstantCasts.toInstant(operand, zone);
    }
    if (from.isText()) {
      return fromText(operand, type);
    }
    if (type.isText()) {
      return fromText(toText(operand, from), type);
    }
    if (Types.isTime(from) && Types.isTime(type)) {
      return new TimeCast(operand, type);
    }
    if (isNumberOrBoolean(from) && isNumberOrBoolean(type)) {
      return from.isInteger() && type.isInteger() && from.maxInteger() <= type.maxInteger()
          ? new Retyped(operand, type)
          : NumberCast.of(operand, type);
    }
    boolean epoch = Types.isTime(from) || Types.isTime(type);
    throw impossible(
        from, type, epoch ? " from_unixtime and unix_timestamp convert seconds since 1970." : "");
  }

  private static boolean isNumberOrBoolean(ColumnType type) {
    return type.isNumeric() || type.kind() == Kind.BOOLEAN;
  }

  private static UsageException impossible(ColumnType from, ColumnType to, String advice) {
    return new UsageException(from + " cannot be converted to " + to + "." + advice);
  }

  private static Evaluator fromText(Evaluator text, ColumnType type) {
    return switch (type.kind()) {
      case STRING, BINARY -> new Retyped(text, type);
      case TINYINT, SMALLINT, INT, BIGINT -> new TextToInteger(text, type);
      case DATE -> new TextToTime(TextToTime.Form.DATE, text);
      case TIMESTAMP -> new TextToTime(TextToTime.Form.TIMESTAMP, text);
      case BOOLEAN ->
          BoxedFunction.of(
              type,
              List.of(text),
              row -> !FALSE_WORDS.contains(row.text(0).toLowerCase(Locale.ROOT)));
      default -> BoxedFunction.of(type, List.of(text), row -> HiveValues.parse(row.text(0), type));
    };
  }

  private static Evaluator toText(Evaluator operand, ColumnType from) {
    if (from.isInteger() || from.kind() == Kind.DATE) {
      return new LongToText(operand);
    }
    return BoxedFunction.of(
        ColumnType.STRING,
        List.of(operand),
        row ->
            switch (from.kind()) {
              case BOOLEAN -> (Boolean) row.value(0) ? "TRUE" : "FALSE";
              case DECIMAL -> row.decimal(0).toPlainString();
              default -> ValueText.of(row.value(0), from);
            });
  }

  /** A cast that leaves every value as it is. */
  static final class Retyped extends Evaluator {
    private final Evaluator operand;

    Retyped(Evaluator operand, ColumnType type) {
      super(type);
      this.operand = operand;
    }

    @Override
    public ColumnVector evaluate(VectorizedRowBatch batch) {
      return operand.evaluate(batch);
    }
  }
}
