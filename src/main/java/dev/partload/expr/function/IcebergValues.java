package dev.partload.expr.function;

import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.VectorEvaluator;
import dev.partload.table.StoredField;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ClockText;
import dev.partload.table.value.UuidText;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/**
 * Gives values as Iceberg's transforms take them: a timestamp or a time of day in microseconds, and
 * a uuid in bytes. Text that is neither gives NULL, and its row is refused elsewhere.
 */
final class IcebergValues {
  private IcebergValues() {}

  static Evaluator of(Evaluator value, StoredField.Form form) {
    return switch (form) {
      case UUID -> new Uuids(value);
      case TIME -> new Times(value);
      case PLAIN, FIXED ->
          value.type().kind() == ColumnType.Kind.TIMESTAMP ? new Micros(value) : value;
    };
  }

  private static final class Micros extends VectorEvaluator {
    Micros(Evaluator times) {
      super(ColumnType.BIGINT, List.of(times));
    }

    @Override
    public void compute(ColumnVector[] in, ColumnVector out, int size) {
      TimestampColumnVector times = (TimestampColumnVector) in[0];
      long[] micros = longs(out);
      for (int row = 0; row < size; row++) {
        micros[row] = Values.epochMicro(times, row);
      }
    }
  }

  private static final class Times extends VectorEvaluator {
    Times(Evaluator texts) {
      super(ColumnType.BIGINT, List.of(texts));
    }

    @Override
    public void compute(ColumnVector[] in, ColumnVector out, int size) {
      BytesColumnVector texts = (BytesColumnVector) in[0];
      for (int row = 0; row < size; row++) {
        long nanos =
            out.isNull[row]
                ? ClockText.NO_TIME
                : ClockText.nanos(texts.vector[row], texts.start[row], texts.length[row]);
        longs(out)[row] = nanos / 1000;
        if (nanos == ClockText.NO_TIME) {
          Vectors.setNull(out, row);
        }
      }
    }
  }

  private static final class Uuids extends VectorEvaluator {
    Uuids(Evaluator texts) {
      super(ColumnType.BINARY, List.of(texts));
    }

    @Override
    public void compute(ColumnVector[] in, ColumnVector out, int size) {
      BytesColumnVector texts = (BytesColumnVector) in[0];
      byte[] bytes = new byte[size * UuidText.BYTES];
      for (int row = 0; row < size; row++) {
        int at = row * UuidText.BYTES;
        ((BytesColumnVector) out).setRef(row, bytes, at, UuidText.BYTES);
        if (out.isNull[row]
            || !UuidText.parse(texts.vector[row], texts.start[row], texts.length[row], bytes, at)) {
          Vectors.setNull(out, row);
        }
      }
    }
  }
}
