package dev.partload.iceberg.files;

import dev.partload.expr.function.IcebergTransforms;
import dev.partload.expr.tree.Expr;
import dev.partload.plan.DataFolder;
import dev.partload.plan.Query;
import dev.partload.plan.RowRule;
import dev.partload.plan.Sink;
import dev.partload.table.Bucketing;
import dev.partload.table.FileLayout;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.StoredField;
import dev.partload.table.TableName;
import dev.partload.table.value.SortKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.SortField;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Type;

/** Describes an Iceberg table's files to the job that writes them. */
public final class IcebergSinks {
  private IcebergSinks() {}

  /**
   * A sink in the table's current schema, spec and sort order. A query for it has one output for
   * each of the table's columns, and none for the partitions.
   *
   * @param token letters and digits, with which the name of each file starts
   * @param scope as {@link IcebergPartitioning} takes it
   */
  public static Sink of(TableName name, Table table, String token, Map<String, String> scope) {
    FileLayout layout = layout(name, table);
    return new Sink(
        layout,
        Map.of(),
        new IcebergPartitioning(table.spec(), scope),
        Bucketing.NONE,
        2,
        rules(layout),
        order(table.sortOrder(), table.schema()),
        new DataFolder(dataLocation(table), token),
        null);
  }

  /** That of the files that are written now. They are Parquet, whatever the others are. */
  public static FileLayout layout(TableName name, Table table) {
    return new FileLayout(
        name,
        IcebergSchemas.columnsOf(table.schema()),
        Storage.of(StorageFormat.PARQUET),
        new WriteProperties(table).ofLayout(),
        IcebergSchemas.fieldsOf(table.schema().columns(), MetricsConfig.forTable(table)));
  }

  /** The folder under which new data files lie, with no slash at the end. */
  public static String dataLocation(Table table) {
    return new WriteProperties(table).dataLocation();
  }

  private static List<RowRule> rules(FileLayout layout) {
    List<RowRule> rules = new ArrayList<>();
    for (StoredField field : layout.fields()) {
      if (field.required()) {
        rules.add(
            new RowRule(
                Expr.call("isnotnull", Expr.column(field.name())),
                "the table's schema, in which the column is required"));
      }
    }
    return rules;
  }

  /** An order is only advice, so one that cannot be followed is passed over. */
  private static List<Query.Ordering> order(SortOrder order, Schema schema) {
    List<Query.Ordering> terms = new ArrayList<>();
    for (SortField field : order.fields()) {
      Type type = schema.findType(field.sourceId());
      if (type == null
          || !FieldTransforms.isKnown(field.transform())
          || field.transform().isVoid()) {
        return List.of();
      }
      boolean isFloating =
          type.typeId() == Type.TypeID.FLOAT || type.typeId() == Type.TypeID.DOUBLE;
      String transform = isFloating ? IcebergTransforms.FLOAT_ORDER : field.transform().toString();
      terms.add(
          new Query.Ordering(
              FieldTransforms.of(schema, field.sourceId(), transform), direction(field)));
    }
    return terms;
  }

  private static SortKeys.Order direction(SortField field) {
    boolean nullsFirst = field.nullOrder() == NullOrder.NULLS_FIRST;
    if (field.direction() == SortDirection.ASC) {
      return nullsFirst
          ? SortKeys.Order.ASCENDING_NULLS_FIRST
          : SortKeys.Order.ASCENDING_NULLS_LAST;
    }
    return nullsFirst
        ? SortKeys.Order.DESCENDING_NULLS_FIRST
        : SortKeys.Order.DESCENDING_NULLS_LAST;
  }

  /** Whether files that are in a sink's order are in this one. */
  static boolean follows(Sink sink, SortOrder order, Schema schema) {
    return order.isSorted() && sink.order().equals(order(order, schema));
  }
}
