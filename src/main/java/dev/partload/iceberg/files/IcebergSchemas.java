package dev.partload.iceberg.files;

import dev.partload.io.UsageException;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Between Iceberg's types and Hive's. */
public final class IcebergSchemas {
  private IcebergSchemas() {}

  public static List<Column> columnsOf(Schema schema) {
    return columnsOf(schema.columns());
  }

  public static Schema schemaOf(List<Column> columns) {
    return new Schema(fieldsOf(columns, new AtomicInteger()));
  }

  private static List<Column> columnsOf(List<Types.NestedField> fields) {
    return fields.stream()
        .map(
            field ->
                new Column(
                    field.name().toLowerCase(Locale.ROOT), typeOf(field.type()), field.doc()))
        .toList();
  }

  private static ColumnType typeOf(Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> ColumnType.BOOLEAN;
      case INTEGER -> ColumnType.INT;
      case LONG -> ColumnType.BIGINT;
      case FLOAT -> ColumnType.FLOAT;
      case DOUBLE -> ColumnType.DOUBLE;
      case DECIMAL ->
          ColumnType.decimal(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case STRING -> ColumnType.STRING;
      case BINARY -> ColumnType.BINARY;
      case DATE -> ColumnType.DATE;
      case TIMESTAMP -> ColumnType.TIMESTAMP;
      case LIST -> ColumnType.array(typeOf(type.asListType().elementType()));
      case MAP ->
          ColumnType.map(typeOf(type.asMapType().keyType()), typeOf(type.asMapType().valueType()));
      case STRUCT -> ColumnType.struct(columnsOf(type.asStructType().fields()));
      default -> throw new UsageException("partload does not know Iceberg's type " + type + ".");
    };
  }

  private static List<Types.NestedField> fieldsOf(List<Column> columns, AtomicInteger ids) {
    return columns.stream()
        .map(
            column ->
                Types.NestedField.optional(
                    ids.incrementAndGet(),
                    column.name(),
                    typeOf(column.type(), ids),
                    column.comment()))
        .toList();
  }

  private static Type typeOf(ColumnType type, AtomicInteger ids) {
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
      case TIMESTAMP -> Types.TimestampType.withoutZone();
      case ARRAY -> Types.ListType.ofOptional(ids.incrementAndGet(), typeOf(type.child(0), ids));
      case MAP ->
          Types.MapType.ofOptional(
              ids.incrementAndGet(),
              ids.incrementAndGet(),
              typeOf(type.child(0), ids),
              typeOf(type.child(1), ids));
      case STRUCT -> Types.StructType.of(fieldsOf(type.fields(), ids));
      case VOID -> throw new UsageException("Iceberg has no type for NULL. Cast it to one.");
    };
  }
}
