package dev.partload.sql.ddl;

import dev.partload.catalog.Refusals;
import dev.partload.expr.tree.PartitionTerm;
import dev.partload.io.Messages;
import dev.partload.sql.session.Console;
import dev.partload.sql.session.Session;
import dev.partload.sql.session.TablePartitions;
import dev.partload.sql.tree.TableRef;
import dev.partload.table.Bucketing;
import dev.partload.table.IcebergLayout;
import dev.partload.table.Partition;
import dev.partload.table.PartitionField;
import dev.partload.table.Storage;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** DESCRIBE and its kin, laid out as Hive does, since scripts pick lines out of it. */
public final class DescribeStatements {
  private static final int WIDTH = 20;

  private final Session session;
  private final Console console;
  private final Table table;

  public DescribeStatements(Session session, TableRef name) throws IOException {
    this.session = session;
    console = session.console();
    table = session.table(name);
  }

  public void columnNames() {
    for (Column column : table.allColumns()) {
      console.fields(padded(column.name()));
    }
  }

  public void properties(@Nullable String only) {
    if (only != null && !table.properties().containsKey(only)) {
      console.note("The table " + table.name() + " has no property " + Messages.quote(only) + ".");
    }
    for (Map.Entry<String, String> property : new TreeMap<>(table.properties()).entrySet()) {
      if (only == null || only.equals(property.getKey())) {
        console.fields(property.getKey(), property.getValue());
      }
    }
  }

  /** Scripts describe a partition to learn from the exit status whether it exists. */
  public void brief(List<PartitionTerm> terms) throws IOException {
    if (!terms.isEmpty()) {
      existing(terms);
    }
    columns(table.allColumns());
    partitionColumns();
  }

  public void formatted(List<PartitionTerm> terms) throws IOException {
    Partition partition = terms.isEmpty() ? null : existing(terms);
    columnHeading();
    columns(table.columns());
    partitionColumns();
    if (partition == null) {
      heading("# Detailed Table Information");
      detail("Database:", table.name().database());
      detail("Location:", table.location());
      detail("Table Type:", table.external() ? "EXTERNAL_TABLE" : "MANAGED_TABLE");
      parameters("Table Parameters:", table.properties());
      storage(table.storage(), table.bucketing());
    } else {
      heading("# Detailed Partition Information");
      detail("Partition Value:", partition.values().toString());
      detail("Database:", table.name().database());
      detail("Table:", table.name().table());
      detail("Location:", partition.location());
      parameters("Partition Parameters:", partition.properties());
      storage(partition.storage(), partition.bucketing());
    }
  }

  private Partition existing(List<PartitionTerm> terms) throws IOException {
    if (table.isIceberg()) {
      throw Refusals.notForIceberg(table.name(), "DESCRIBE of a partition", "Use SHOW PARTITIONS.");
    }
    return new TablePartitions(session, table).existing(terms);
  }

  private void partitionColumns() {
    if (table.isIceberg() && !table.partitioning().isEmpty()) {
      heading("# Partition Transform Information");
      console.fields(padded("# col_name"), padded("transform_type"), " ");
      for (PartitionField field : table.partitioning()) {
        console.fields(
            padded(field.column()),
            padded(
                field.transform().toUpperCase(Locale.ROOT)
                    + (field.width() > 0 ? "[" + field.width() + "]" : "")),
            " ");
      }
    }
    if (table.isPartitioned()) {
      heading("# Partition Information");
      columnHeading();
      columns(table.partitionColumns());
    }
  }

  private void storage(Storage storage, Bucketing bucketing) {
    heading("# Storage Information");
    detail("SerDe Library:", storage.serde());
    if (storage.isIceberg()) {
      detail("Sort Columns:", IcebergLayout.of(table).order().toString());
      return;
    }
    detail("InputFormat:", storage.inputFormat());
    detail("OutputFormat:", storage.outputFormat());
    detail("Num Buckets:", Integer.toString(bucketing.isBucketed() ? bucketing.count() : -1));
    detail("Bucket Columns:", bucketing.columns().toString());
    detail(
        "Sort Columns:",
        bucketing.sortedBy().stream()
            .map(sort -> "Order(col:" + sort.name() + ", order:" + (sort.ascending() ? 1 : 0) + ")")
            .toList()
            .toString());
    parameters("Storage Desc Params:", storage.serdeProperties());
  }

  private void columnHeading() {
    console.fields(padded("# col_name"), padded("data_type"), padded("comment"));
  }

  private void columns(List<Column> columns) {
    for (Column column : columns) {
      console.fields(
          padded(column.name()),
          padded(ShowCreateTable.plainType(column.type())),
          padded(Objects.requireNonNullElse(column.comment(), "")));
    }
  }

  private void heading(String text) {
    console.fields("", " ", " ");
    console.fields(text, " ", " ");
  }

  private void detail(String label, String value) {
    console.fields(padded(label), padded(value), " ");
  }

  private void parameters(String label, Map<String, String> parameters) {
    console.fields(label, " ", " ");
    for (Map.Entry<String, String> parameter : new TreeMap<>(parameters).entrySet()) {
      console.fields("", padded(parameter.getKey()), padded(parameter.getValue()));
    }
  }

  private static String padded(String text) {
    return text + " ".repeat(Math.max(0, WIDTH - text.length()));
  }
}
