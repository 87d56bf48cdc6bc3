package dev.partload.iceberg.files;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.StoredField;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.UuidText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Translates between Iceberg's schemas and columns of Hive's types. */
public final class IcebergSchemas {
  private IcebergSchemas() {}

  /** With names in lower case. Refuses a type that format version 2 lacks. */
  public static List<Column> columnsOf(Schema schema) {
    return columnsOf(schema.columns(), "", 0);
  }

  /** What {@link #columnsOf} leaves out. */
  static List<StoredField> fieldsOf(List<NestedField> fields, MetricsConfig metrics) {
    return fields.stream().map(field -> fieldOf(field, metrics)).toList();
  }

  /** For a new table. Every field is optional, and the ids are only provisional. */
  public static Schema schemaOf(List<Column> columns) {
    return new Schema(fieldsFor(columns, new AtomicInteger()));
  }

  /** For a column that is added, whose ids the table assigns anew. */
  public static Type typeOf(Column column) {
    return typeFor(column, new AtomicInteger());
  }

  static StoredField.Form formOf(Type type) {
    return switch (type.typeId()) {
      case UUID -> StoredField.Form.UUID;
      case TIME -> StoredField.Form.TIME;
      case FIXED -> StoredField.Form.FIXED;
      default -> StoredField.Form.PLAIN;
    };
  }

  public static String columnName(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private static List<Column> columnsOf(List<NestedField> fields, String parent, int depth) {
    List<Column> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (NestedField field : fields) {
      String path = parent + field.name();
      if (!names.add(columnName(field.name()))) {
        throw refusal(
            path,
            "differs from another only in its letter case, which partload ignores. Rename one of them.");
      }
      columns.add(
          new Column(columnName(field.name()), hiveType(field.type(), path, depth), field.doc()));
    }
    return List.copyOf(columns);
  }

  static ColumnType hiveType(Type type, String path, int depth) {
    if (depth > ColumnType.MAX_NESTING) {
      throw refusal(
          path,
          "lies more than "
              + ColumnType.MAX_NESTING
              + " levels deep. Use another engine for this table.");
    }
    return switch (type.typeId()) {
      case BOOLEAN -> ColumnType.BOOLEAN;
      case INTEGER -> ColumnType.INT;
      case LONG -> ColumnType.BIGINT;
      case FLOAT -> ColumnType.FLOAT;
      case DOUBLE -> ColumnType.DOUBLE;
      case DECIMAL ->
          ColumnType.decimal(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case STRING, UUID, TIME -> ColumnType.STRING;
      case BINARY, FIXED -> ColumnType.BINARY;
      case DATE -> ColumnType.DATE;
      case TIMESTAMP ->
          ((Types.TimestampType) type).shouldAdjustToUTC()
              ? ColumnType.INSTANT
              : ColumnType.TIMESTAMP;
      case LIST ->
          ColumnType.array(hiveType(type.asListType().elementType(), path + ".element", depth + 1));
      case MAP -> {
        Types.MapType map = type.asMapType();
        if (map.keyType().isNestedType()) {
          throw unknown(type, path);
        }
        yield ColumnType.map(
            hiveType(map.keyType(), path + ".key", depth + 1),
            hiveType(map.valueType(), path + ".value", depth + 1));
      }
      case STRUCT -> {
        if (type.asStructType().fields().isEmpty()) {
          throw unknown(type, path);
        }
        // A comment would make the type differ from the same one in an input.
        yield ColumnType.struct(
            columnsOf(type.asStructType().fields(), path + ".", depth + 1).stream()
                .map(field -> new Column(field.name(), field.type()))
                .toList());
      }
      default -> throw unknown(type, path);
    };
  }

  private static StoredField fieldOf(NestedField field, MetricsConfig metrics) {
    Type type = field.type();
    int length =
        type instanceof Types.FixedType fixed
            ? fixed.length()
            : type instanceof Types.UUIDType ? UuidText.BYTES : 0;
    List<NestedField> children = type.isNestedType() ? type.asNestedType().fields() : List.of();
    return new StoredField(
        field.fieldId(),
        field.name(),
        field.isRequired(),
        !(metrics.columnMode(field.fieldId()) instanceof MetricsModes.None),
        formOf(type),
        length,
        fieldsOf(children, metrics));
  }

  private static List<NestedField> fieldsFor(List<Column> columns, AtomicInteger ids) {
    int id = ids.getAndAdd(columns.size());
    List<NestedField> fields = new ArrayList<>();
    for (Column column : columns) {
      fields.add(NestedField.optional(++id, column.name(), typeFor(column, ids), column.comment()));
    }
    return fields;
  }

  private static Type typeFor(Column column, AtomicInteger ids) {
    ColumnType type = column.type();
    return switch (type.kind()) {
      case BOOLEAN -> Types.BooleanType.get();
      case TINYINT, SMALLINT, INT -> Types.IntegerType.get();
      case BIGINT -> Types.LongType.get();
      case FLOAT -> Types.FloatType.get();
      case DOUBLE -> Types.DoubleType.get();
      case DECIMAL -> Types.DecimalType.of(type.precision(), type.scale());
      case STRING, CHAR, VARCHAR -> Types.StringType.get();
      case BINARY -> Types.BinaryType.get();
      case DATE -> Types.DateType.get();
      case TIMESTAMP ->
          type.isInstant() ? Types.TimestampType.withZone() : Types.TimestampType.withoutZone();
      case ARRAY ->
          Types.ListType.ofOptional(ids.incrementAndGet(), typeFor(type.fields().get(0), ids));
      case MAP ->
          Types.MapType.ofOptional(
              ids.incrementAndGet(),
              ids.incrementAndGet(),
              typeFor(type.fields().get(0), ids),
              typeFor(type.fields().get(1), ids));
      case STRUCT -> Types.StructType.of(fieldsFor(type.fields(), ids));
      case VOID ->
          throw refusal(column.name(), "has no type. Give NULL one, as in CAST(NULL AS string).");
    };
  }

  private static UsageException unknown(Type type, String path) {
    return refusal(
        path,
        "has the Iceberg type "
            + Messages.printable(type.toString())
            + ", which partload does not know. Use another engine for this table.");
  }

  private static UsageException refusal(String path, String reason) {
    return new UsageException("The column " + Messages.quote(path) + " " + reason);
  }
}
