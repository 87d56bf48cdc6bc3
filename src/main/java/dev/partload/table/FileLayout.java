package dev.partload.table;

import dev.partload.table.type.Column;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * All that a format needs to read or write the files of a table or partition.
 *
 * @param columns the stored columns, without the partition columns
 * @param properties the SerDe's properties and the table's, as Hive hands both to a SerDe
 * @param fields one for each column if the files are an Iceberg table's, and else none
 */
public record FileLayout(
    TableName table,
    List<Column> columns,
    Storage storage,
    Map<String, String> properties,
    List<StoredField> fields)
    implements Serializable {
  /** A property that gives messages a name for files whose paths would mean nothing to the user. */
  public static final String SHOWN_AS = "partload.internal.shown.as";

  public FileLayout {
    columns = Column.indexed(columns);
    properties = Map.copyOf(properties);
    fields = List.copyOf(fields);
  }

  public FileLayout(
      TableName table, List<Column> columns, Storage storage, Map<String, String> properties) {
    this(table, columns, storage, properties, List.of());
  }

  public boolean isIceberg() {
    return !fields.isEmpty();
  }
}
