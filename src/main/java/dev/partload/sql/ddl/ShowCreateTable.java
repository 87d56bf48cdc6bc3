package dev.partload.sql.ddl;

import static dev.partload.expr.tree.SqlText.quotedName;
import static dev.partload.expr.tree.SqlText.string;

import dev.partload.catalog.Database;
import dev.partload.sql.tree.TableRef;
import dev.partload.table.Bucketing;
import dev.partload.table.IcebergLayout;
import dev.partload.table.PartitionField;
import dev.partload.table.Storage;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The lines of SHOW CREATE, which Hive and partload can both run. */
public final class ShowCreateTable {
  /** These describe the files that are there now, and not the table. */
  static final List<String> STATISTICS =
      List.of(
          "numFiles",
          "numRows",
          "totalSize",
          "rawDataSize",
          "numFilesErasureCoded",
          "numPartitions",
          "COLUMN_STATS_ACCURATE");

  private final List<String> lines = new ArrayList<>();

  private ShowCreateTable() {}

  public static List<String> of(Database database) {
    ShowCreateTable text = new ShowCreateTable();
    text.lines.add("CREATE DATABASE " + quotedName(database.name()));
    if (database.comment() != null) {
      text.clause("COMMENT", database.comment());
    }
    text.clause("LOCATION", database.location());
    return text.lines;
  }

  public static List<String> of(TableRef name, Table table) {
    ShowCreateTable text = new ShowCreateTable();
    String shown =
        (name.database() == null ? "" : quotedName(name.database()) + ".")
            + quotedName(name.table());
    text.list(
        "CREATE " + (table.external() ? "EXTERNAL " : "") + "TABLE " + shown + "(",
        columns(table.columns()));
    Map<String, String> properties = new TreeMap<>(table.properties());
    properties.keySet().removeAll(STATISTICS);
    properties.keySet().removeIf(key -> table.isIceberg() && IcebergProperties.isReserved(key));
    String comment = properties.remove("comment");
    if (comment != null) {
      text.lines.add("COMMENT " + string(comment));
    }
    text.list("PARTITIONED BY (", columns(table.partitionColumns()));
    text.bucketing(table.bucketing());
    if (table.isIceberg()) {
      text.iceberg(IcebergLayout.of(table));
    } else {
      text.storage(table.storage());
    }
    text.clause("LOCATION", table.location());
    text.properties("TBLPROPERTIES (", properties);
    return text.lines;
  }

  private void bucketing(Bucketing bucketing) {
    if (bucketing.isBucketed()) {
      list("CLUSTERED BY (", bucketing.columns().stream().map(name -> quotedName(name)).toList());
      list(
          "SORTED BY (",
          bucketing.sortedBy().stream()
              .map(sort -> quotedName(sort.name()) + (sort.ascending() ? " ASC" : " DESC"))
              .toList());
      lines.add("INTO " + bucketing.count() + " BUCKETS");
    }
  }

  private void iceberg(IcebergLayout layout) {
    list(
        "PARTITIONED BY SPEC (",
        layout.partitioning().stream().map(ShowCreateTable::quoted).toList());
    if (!layout.order().isEmpty()) {
      lines.add("WRITE LOCALLY ORDERED BY");
      lines.add(
          "  "
              + String.join(
                  ", ",
                  layout.order().stream()
                      .map(
                          field ->
                              quoted(field.term()) + field.direction().toUpperCase(Locale.ROOT))
                      .toList()));
    }
    lines.add("STORED BY ICEBERG");
  }

  private static String quoted(PartitionField field) {
    return field.spelled(quotedName(field.column()));
  }

  static String plainType(ColumnType type) {
    return type.isInstant() ? "timestamp with local time zone" : type.toString();
  }

  private void storage(Storage storage) {
    clause("ROW FORMAT SERDE", storage.serde());
    Map<String, String> properties = new TreeMap<>(storage.serdeProperties());
    properties.remove("serialization.format", "1");
    properties("WITH SERDEPROPERTIES (", properties);
    clause("STORED AS INPUTFORMAT", storage.inputFormat());
    clause("OUTPUTFORMAT", storage.outputFormat());
  }

  private static List<String> columns(List<Column> columns) {
    List<String> items = new ArrayList<>();
    for (Column column : columns) {
      items.add(
          quotedName(column.name())
              + " "
              + (column.type().isNested() ? type(column.type()) : plainType(column.type()))
              + (column.comment() == null ? "" : " COMMENT " + string(column.comment())));
    }
    return items;
  }

  /** A struct's fields are quoted, since one may be called as a keyword is. */
  private static String type(ColumnType type) {
    if (!type.isNested()) {
      return type.toString();
    }
    StringJoiner children =
        new StringJoiner(",", type.kind().name().toLowerCase(Locale.ROOT) + "<", ">");
    for (Column field : type.fields()) {
      children.add(
          (type.kind() == ColumnType.Kind.STRUCT ? quotedName(field.name()) + ":" : "")
              + type(field.type()));
    }
    return children.toString();
  }

  private void properties(String opening, Map<String, String> properties) {
    List<String> items = new ArrayList<>();
    for (Map.Entry<String, String> property : properties.entrySet()) {
      items.add(string(property.getKey()) + "=" + string(property.getValue()));
    }
    list(opening, items);
  }

  private void clause(String keywords, String value) {
    lines.add(keywords);
    lines.add("  " + string(value));
  }

  private void list(String opening, List<String> items) {
    if (!items.isEmpty()) {
      lines.add(opening);
    }
    for (int i = 0; i < items.size(); i++) {
      lines.add("  " + items.get(i) + (i == items.size() - 1 ? ")" : ","));
    }
  }
}
