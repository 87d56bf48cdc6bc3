package dev.partload.sql.ddl;

import dev.partload.sql.session.Session;
import dev.partload.sql.tree.StorageClause;
import dev.partload.sql.tree.TableRef;
import dev.partload.table.PartitionField;
import dev.partload.table.Storage;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What ALTER TABLE can ask of a table of either kind. */
public interface TableChanges {
  /** In place of the column that another is to come after. No column has this name. */
  String FIRST = "";

  /** Whether the statement asks that the partitions that exist take the new columns too. */
  enum Reach {
    RESTRICT,
    CASCADE
  }

  static TableChanges of(Session session, TableRef name) throws IOException {
    Table table = session.table(name);
    return table.isIceberg() ? new AlterIceberg(session, table) : new AlterTable(session, table);
  }

  void rename(TableName name) throws IOException;

  void addColumns(List<Column> added, Reach reach) throws IOException;

  void replaceColumns(List<Column> columns, Reach reach) throws IOException;

  void changeColumn(String name, Column changed, @Nullable String after, Reach reach)
      throws IOException;

  void setProperties(Map<String, String> changes) throws IOException;

  void unsetProperties(List<String> keys) throws IOException;

  void setStorage(StorageClause change) throws IOException;

  void setFormat(Storage format) throws IOException;

  void setPartitioning(List<PartitionField> fields) throws IOException;
}
