package dev.partload.iceberg.scan;

import dev.partload.format.FieldIdentity;
import dev.partload.iceberg.files.IcebergSchemas;
import dev.partload.table.FileLayout;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Turns a table's schemas into what tasks read its files by. */
final class ReadSchemas {
  private final TableName name;
  private final Table table;
  private final @Nullable NameMapping mapping;
  private final Map<Set<Integer>, Optional<ReadSchema>> keys = new HashMap<>();

  ReadSchemas(TableName name, Table table) {
    this.name = name;
    this.table = table;
    String json = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    mapping = json == null ? null : NameMappingParser.fromJson(json);
  }

  ReadSchema ofRows() {
    return of(table.schema());
  }

  ReadSchema ofPositions() {
    return of(new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS));
  }

  /** An equality delete still holds once its columns are dropped, so older schemas count too. */
  Optional<ReadSchema> ofKeys(List<Integer> fieldIds) {
    return keys.computeIfAbsent(
        Set.copyOf(fieldIds),
        ids ->
            table.schemas().values().stream()
                .filter(schema -> ids.stream().allMatch(id -> schema.findField(id) != null))
                .max(Comparator.comparing(Schema::schemaId))
                .map(schema -> of(TypeUtil.select(schema, ids)).asStored()));
  }

  private FileLayout layout(List<Column> columns) {
    return new FileLayout(name, columns, Storage.of(StorageFormat.PARQUET), Map.of());
  }

  private ReadSchema of(Schema schema) {
    List<Column> shown = IcebergSchemas.columnsOf(schema);
    return new ReadSchema(
        layout(stored(schema.columns(), shown)), identities(schema.columns()), shown);
  }

  private List<FieldIdentity> identities(List<NestedField> fields) {
    List<FieldIdentity> identities = new ArrayList<>();
    for (NestedField field : fields) {
      MappedField mapped = mapping == null ? null : mapping.find(field.fieldId());
      identities.add(
          new FieldIdentity(
              field.fieldId(),
              mapped == null ? Set.of() : Set.copyOf(mapped.names()),
              field.type().isNestedType()
                  ? identities(field.type().asNestedType().fields())
                  : List.of()));
    }
    return identities;
  }

  private static List<Column> stored(List<NestedField> fields, List<Column> shown) {
    List<Column> stored = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      stored.add(
          new Column(shown.get(i).name(), stored(fields.get(i).type(), shown.get(i).type())));
    }
    return stored;
  }

  private static ColumnType stored(Type type, ColumnType shown) {
    return switch (type.typeId()) {
      case UUID -> ColumnType.BINARY;
      case TIME -> ColumnType.BIGINT;
      case STRUCT -> ColumnType.struct(stored(type.asStructType().fields(), shown.fields()));
      case LIST -> ColumnType.array(stored(type.asListType().elementType(), shown.child(0)));
      case MAP ->
          ColumnType.map(
              stored(type.asMapType().keyType(), shown.child(0)),
              stored(type.asMapType().valueType(), shown.child(1)));
      default -> shown;
    };
  }
}
