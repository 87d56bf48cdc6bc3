package dev.partload.format.parquet;

import static dev.partload.format.parquet.file.NanoDigits.NANOS_A_MICRO;

import dev.partload.format.ColumnCheck;
import dev.partload.format.ColumnCheck.Rule;
import dev.partload.format.ValueCheck;
import dev.partload.io.Messages;
import dev.partload.table.FileLayout;
import dev.partload.table.StoredField;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ClockText;
import dev.partload.table.value.UuidText;
import dev.partload.table.value.ValueText;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/** Finds the values for which the fields of an Iceberg table have no place, at any depth. */
final class FieldChecks {
  private static final String TOO_FINE =
      " has more than six digits after the second, and Iceberg holds microseconds. Mend the value; --lenient cuts them off.";

  private FieldChecks() {}

  /** That a whole column is required is a rule of the sink, which not every row is held to. */
  static List<ValueCheck> of(FileLayout layout) {
    List<Rule> rules = new ArrayList<>();
    for (StoredField field : layout.fields()) {
      rules.add(rule(layout.columns().get(rules.size()).type(), field, field.name()));
    }
    return ColumnCheck.of(rules);
  }

  private static Rule rule(ColumnType type, StoredField field, String path) {
    Rule rule =
        switch (field.form()) {
          case UUID -> FieldChecks::uuid;
          case TIME -> FieldChecks::time;
          case FIXED -> (values, row) -> fixed(values, row, field.length());
          case PLAIN ->
              type.kind() == ColumnType.Kind.TIMESTAMP ? new WholeMicros() : ColumnCheck.ANYTHING;
        };
    for (int i = 0; i < field.children().size(); i++) {
      StoredField child = field.children().get(i);
      String childPath = path + "." + child.name();
      Rule ofChild =
          ColumnCheck.both(
              child.required()
                  ? required(childPath, type.kind() == ColumnType.Kind.MAP && i == 0)
                  : ColumnCheck.ANYTHING,
              rule(type.child(i), child, childPath));
      rule = ColumnCheck.both(rule, ColumnCheck.within(i, ofChild));
    }
    return rule;
  }

  private static Rule required(String path, boolean isKey) {
    String reason =
        Messages.printable(path)
            + (isKey
                ? " is NULL, or comes twice in the map."
                : " is NULL, but the table requires a value there.")
            + " Mend the row, or leave it out.";
    return (values, row) -> values.isNull[row] ? reason : null;
  }

  private static @Nullable String uuid(ColumnVector values, int row) {
    BytesColumnVector texts = (BytesColumnVector) values;
    return texts.isNull[row]
            || UuidText.parse(
                texts.vector[row], texts.start[row], texts.length[row], new byte[UuidText.BYTES], 0)
        ? null
        : quoted(texts, ColumnType.STRING, row)
            + " is no uuid, which has 32 hexadecimal digits. Mend the value; --lenient makes it NULL.";
  }

  private static @Nullable String time(ColumnVector values, int row) {
    BytesColumnVector texts = (BytesColumnVector) values;
    long nanos =
        texts.isNull[row]
            ? 0
            : ClockText.nanos(texts.vector[row], texts.start[row], texts.length[row]);
    if (nanos == ClockText.NO_TIME) {
      return quoted(texts, ColumnType.STRING, row)
          + " is no time of day, such as 14:20:00.125. Mend the value; --lenient makes it NULL.";
    }
    return nanos % NANOS_A_MICRO == 0 ? null : quoted(texts, ColumnType.STRING, row) + TOO_FINE;
  }

  private static @Nullable String fixed(ColumnVector values, int row, int length) {
    int found = ((BytesColumnVector) values).length[row];
    return values.isNull[row] || found == length
        ? null
        : "it has "
            + Messages.count(found, "byte")
            + ", but the type is fixed["
            + length
            + "]. Mend the value; --lenient makes it NULL.";
  }

  private static String quoted(ColumnVector values, ColumnType type, int row) {
    return Messages.quote(
        ValueText.of(Objects.requireNonNull(Values.get(values, type, row)), type));
  }

  private static final class WholeMicros implements Rule {
    @Override
    public @Nullable String objection(ColumnVector times, int row) {
      return times.isNull[row] || ((TimestampColumnVector) times).nanos[row] % NANOS_A_MICRO == 0
          ? null
          : quoted(times, ColumnType.TIMESTAMP, row) + TOO_FINE;
    }

    @Override
    public boolean surelyPasses(ColumnVector times, int rows) {
      return Vectors.hasWholeMicros((TimestampColumnVector) times, rows);
    }
  }
}
