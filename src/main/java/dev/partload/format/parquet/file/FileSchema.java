package dev.partload.format.parquet.file;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.partload.format.time.TimeStyle;
import dev.partload.table.FileLayout;
import dev.partload.table.StoredField;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.jspecify.annotations.Nullable;

/** The Parquet schema for some columns: the one that Hive writes, or the one of Iceberg's spec. */
public final class FileSchema {
  /**
   * A primitive column of the file.
   *
   * @param route the table's column, and then the child that is taken at each level
   * @param requiredSteps a bit for each step of the route that cannot be null
   */
  public record Leaf(
      ColumnType type,
      SchemaElement element,
      List<String> path,
      List<Integer> route,
      long requiredSteps,
      int maxDefinition,
      int maxRepetition,
      boolean isMeasured) {

    public boolean isIceberg() {
      return element.isSetField_id();
    }
  }

  private static final int INT32_DIGITS = 9;

  private final List<SchemaElement> elements = new ArrayList<>();
  private final List<Leaf> leaves = new ArrayList<>();
  private final TimeStyle style;

  public FileSchema(FileLayout layout) {
    style =
        layout.isIceberg()
            ? new TimeStyle(TimeStyle.Kind.LOCAL, ZoneOffset.UTC)
            : TimeStyle.of(layout);
    elements.add(
        new SchemaElement(layout.isIceberg() ? "table" : "hive_schema")
            .setNum_children(layout.columns().size()));
    addFields(layout.columns(), layout.fields(), new Place(List.of(), List.of(), 0, 0, 0));
  }

  /** The tree, depth first, as a footer lists it. */
  List<SchemaElement> elements() {
    return elements;
  }

  TimeStyle style() {
    return style;
  }

  public List<Leaf> leaves() {
    return leaves;
  }

  private void addFields(List<Column> columns, List<StoredField> fields, Place parent) {
    for (int i = 0; i < columns.size(); i++) {
      add(columns.get(i).name(), OPTIONAL, columns.get(i).type(), at(fields, i), parent.child(i));
    }
  }

  /** Iceberg's field, if there is one, overrules the name and the repetition that Hive gives. */
  private void add(
      String name,
      FieldRepetitionType repetition,
      ColumnType type,
      @Nullable StoredField field,
      Place parent) {
    SchemaElement element =
        field == null
            ? addElement(name, repetition)
            : addElement(field.name(), field.required() ? REQUIRED : OPTIONAL)
                .setField_id(field.id());
    List<StoredField> children = field == null ? List.of() : field.children();
    Place place = parent.within(element);
    switch (type.kind()) {
      case STRUCT -> {
        element.setNum_children(type.fields().size());
        addFields(type.fields(), children, place);
      }
      case ARRAY -> {
        annotate(element.setNum_children(1), ConvertedType.LIST, LogicalType.LIST(new ListType()));
        Place bag =
            place.within(addElement(field == null ? "bag" : "list", REPEATED).setNum_children(1));
        add("array_element", OPTIONAL, type.child(0), at(children, 0), bag.child(0));
      }
      case MAP -> {
        annotate(element.setNum_children(1), ConvertedType.MAP, LogicalType.MAP(new MapType()));
        SchemaElement entries = addElement("key_value", REPEATED).setNum_children(2);
        if (field == null) {
          entries.setConverted_type(ConvertedType.MAP_KEY_VALUE);
        }
        Place entry = place.within(entries);
        add("key", REQUIRED, type.child(0), at(children, 0), entry.child(0));
        add("value", OPTIONAL, type.child(1), at(children, 1), entry.child(1));
      }
      default -> {
        if (field == null || field.form() == StoredField.Form.PLAIN) {
          describe(element, type);
        } else {
          describe(element, field);
        }
        leaves.add(
            new Leaf(
                type,
                element,
                place.path,
                place.route,
                place.requiredSteps,
                place.definition,
                place.repetition,
                field != null && field.measured()));
      }
    }
  }

  private static @Nullable StoredField at(List<StoredField> fields, int index) {
    return fields.isEmpty() ? null : fields.get(index);
  }

  private static void describe(SchemaElement element, StoredField field) {
    if (field.form() == StoredField.Form.TIME) {
      annotate(
          element.setType(Type.INT64),
          ConvertedType.TIME_MICROS,
          LogicalType.TIME(new TimeType(false, TimeUnit.MICROS(new MicroSeconds()))));
    } else {
      element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(field.length());
      if (field.form() == StoredField.Form.UUID) {
        element.setLogicalType(LogicalType.UUID(new UUIDType()));
      }
    }
  }

  private SchemaElement addElement(String name, FieldRepetitionType repetition) {
    SchemaElement element = new SchemaElement(name).setRepetition_type(repetition);
    elements.add(element);
    return element;
  }

  private void describe(SchemaElement element, ColumnType type) {
    switch (type.kind()) {
      case BOOLEAN -> element.setType(Type.BOOLEAN);
      case TINYINT -> annotate(element.setType(Type.INT32), ConvertedType.INT_8, signed(8));
      case SMALLINT -> annotate(element.setType(Type.INT32), ConvertedType.INT_16, signed(16));
      case INT -> element.setType(Type.INT32);
      case BIGINT -> element.setType(Type.INT64);
      case FLOAT -> element.setType(Type.FLOAT);
      case DOUBLE -> element.setType(Type.DOUBLE);
      case DECIMAL -> {
        if (element.isSetField_id() && type.isShortDecimal()) {
          element.setType(type.precision() <= INT32_DIGITS ? Type.INT32 : Type.INT64);
        } else {
          element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(bytesFor(type.precision()));
        }
        annotate(
            element.setPrecision(type.precision()).setScale(type.scale()),
            ConvertedType.DECIMAL,
            LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
      }
      case STRING, CHAR, VARCHAR ->
          annotate(
              element.setType(Type.BYTE_ARRAY),
              ConvertedType.UTF8,
              LogicalType.STRING(new StringType()));
      case BINARY -> element.setType(Type.BYTE_ARRAY);
      case DATE ->
          annotate(
              element.setType(Type.INT32), ConvertedType.DATE, LogicalType.DATE(new DateType()));
      case TIMESTAMP -> {
        if (style.kind() == TimeStyle.Kind.LOCAL) {
          boolean isInUtc = element.isSetField_id() && type.isInstant();
          annotate(
              element.setType(Type.INT64),
              ConvertedType.TIMESTAMP_MICROS,
              LogicalType.TIMESTAMP(
                  new TimestampType(isInUtc, TimeUnit.MICROS(new MicroSeconds()))));
        } else {
          element.setType(Type.INT96);
        }
      }
      case VOID, ARRAY, MAP, STRUCT -> throw new IllegalArgumentException("not stored: " + type);
    }
  }

  /** The fewest bytes that hold so many digits and a sign. */
  private static int bytesFor(int precision) {
    return BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1;
  }

  private static LogicalType signed(int bits) {
    return LogicalType.INTEGER(new IntType((byte) bits, true));
  }

  private static void annotate(SchemaElement element, ConvertedType old, LogicalType logical) {
    element.setConverted_type(old).setLogicalType(logical);
  }

  private record Place(
      List<String> path, List<Integer> route, long requiredSteps, int definition, int repetition) {
    Place child(int index) {
      return new Place(path, appended(route, index), requiredSteps, definition, repetition);
    }

    Place within(SchemaElement element) {
      return new Place(
          appended(path, element.name),
          route,
          requiredSteps | (element.repetition_type == REQUIRED ? 1L << (route.size() - 1) : 0),
          definition + (element.repetition_type == REQUIRED ? 0 : 1),
          repetition + (element.repetition_type == REPEATED ? 1 : 0));
    }

    private static <T> List<T> appended(List<T> list, T last) {
      List<T> longer = new ArrayList<>(list);
      longer.add(last);
      return longer;
    }
  }
}
