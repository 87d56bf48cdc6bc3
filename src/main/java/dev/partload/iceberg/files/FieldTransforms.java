package dev.partload.iceberg.files;

import dev.partload.expr.tree.Expr;
import dev.partload.table.type.ColumnType;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.Schema;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.UnknownTransform;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Iceberg's transforms of a schema's fields, as expressions of the table's columns. */
final class FieldTransforms {
  private FieldTransforms() {}

  static boolean isKnown(Transform<?, ?> transform) {
    return !(transform instanceof UnknownTransform);
  }

  /** The field may lie in structs. */
  static Expr of(Schema schema, int fieldId, String transform) {
    return Expr.call(
        Expr.TRANSFORM,
        Objects.requireNonNull(find(schema.columns(), fieldId, null)),
        Expr.literal(transform, ColumnType.STRING),
        Expr.literal(IcebergSchemas.formOf(schema.findType(fieldId)).name(), ColumnType.STRING));
  }

  private static @Nullable Expr find(List<NestedField> fields, int id, @Nullable Expr parent) {
    for (NestedField field : fields) {
      String name = IcebergSchemas.columnName(field.name());
      Expr value = parent == null ? Expr.column(name) : new Expr.Field(parent, name);
      Expr found =
          field.fieldId() == id
              ? value
              : field.type().isStructType()
                  ? find(field.type().asStructType().fields(), id, value)
                  : null;
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
