package dev.partload.sql.ddl;

import dev.partload.commit.TableLifecycle;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.sql.session.Session;
import dev.partload.sql.tree.StorageClause;
import dev.partload.table.Bucketing;
import dev.partload.table.Partition;
import dev.partload.table.PartitionField;
import dev.partload.table.Storage;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import dev.partload.table.value.TextMarks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Changes to a Hive table's name, columns, properties and format. */
final class AlterTable implements TableChanges {
  private final Session session;
  private final Table table;

  AlterTable(Session session, Table table) {
    this.session = session;
    this.table = table;
  }

  @Override
  public void rename(TableName name) {
    session.finishLoads(table);
    TableLifecycle.of(session.conf(), session.catalog(), table, session.console()::note)
        .rename(name);
  }

  @Override
  public void addColumns(List<Column> added, Reach reach) throws IOException {
    List<Column> columns = new ArrayList<>(table.columns());
    columns.addAll(added);
    replaceColumns(columns, reach);
  }

  @Override
  public void replaceColumns(List<Column> columns, Reach reach) throws IOException {
    storeColumns(columns, Map.of(), table.bucketing(), reach);
  }

  @Override
  public void changeColumn(String name, Column changed, @Nullable String after, Reach reach)
      throws IOException {
    List<Column> columns = new ArrayList<>(table.columns());
    int position = position(table, columns, name);
    Column old = columns.remove(position);
    position =
        after == null ? position : after.equals(FIRST) ? 0 : position(table, columns, after) + 1;
    columns.add(
        position,
        new Column(
            changed.name(),
            changed.type(),
            changed.comment() != null ? changed.comment() : old.comment()));
    UnaryOperator<String> renamed = column -> column.equals(name) ? changed.name() : column;
    Bucketing bucketing = table.bucketing();
    storeColumns(
        columns,
        Map.of(changed.name(), name),
        new Bucketing(
            bucketing.columns().stream().map(renamed).toList(),
            bucketing.count(),
            bucketing.sortedBy().stream()
                .map(sort -> new Bucketing.SortColumn(renamed.apply(sort.name()), sort.ascending()))
                .toList()),
        reach);
  }

  @Override
  public void setProperties(Map<String, String> changes) throws IOException {
    Map<String, String> properties = new HashMap<>(table.properties());
    properties.putAll(changes);
    store(table.storage(), properties);
  }

  @Override
  public void unsetProperties(List<String> keys) throws IOException {
    Map<String, String> properties = new HashMap<>(table.properties());
    keys.forEach(properties::remove);
    if (!Collections.disjoint(keys, TextMarks.COLLECTION_KEYS)) {
      TextMarks.COLLECTION_KEYS.forEach(properties::remove);
    }
    store(table.storage(), properties);
  }

  @Override
  public void setStorage(StorageClause change) throws IOException {
    store(change.applyTo(table.storage()), table.properties());
  }

  @Override
  public void setFormat(Storage format) throws IOException {
    setStorage(new StorageClause(format, null, table.storage().serdeProperties()));
  }

  @Override
  public void setPartitioning(List<PartitionField> fields) {
    throw new UsageException(
        "Only an Iceberg table can change its partitioning, and "
            + table.name()
            + " is none. Copy it with CREATE TABLE ... AS SELECT.");
  }

  static int position(Table table, List<Column> columns, String name) {
    int position = Column.indexOf(columns, name);
    if (position < 0) {
      throw new UsageException(
          "There is no column "
              + Messages.quote(name)
              + " among the stored columns of "
              + table.name()
              + "."
              + Messages.didYouMean(name, Column.names(columns)));
    }
    return position;
  }

  private void storeColumns(
      List<Column> columns, Map<String, String> oldNames, Bucketing bucketing, Reach reach)
      throws IOException {
    TableRules.refuseInstants(columns);
    Table changed = define(columns, table.storage(), bucketing, table.properties());
    if (!changed.columns().equals(columns)) {
      throw new UsageException(
          "The columns of "
              + table.name()
              + " come from its Avro schema. Change that, with SET TBLPROPERTIES.");
    }
    session.catalog().checkColumnsCanChange(table);
    List<Partition> partitions = partitions();
    boolean keepsValues = replace(changed, partitions, oldNames);
    // Hive reads a partition by its own columns, so they must follow all but an addition.
    boolean onlyAdds = Collections.indexOfSubList(columns, table.columns()) == 0;
    if (!partitions.isEmpty() && (reach == Reach.CASCADE || (keepsValues && !onlyAdds))) {
      List<Partition> following = new ArrayList<>();
      for (Partition old : partitions) {
        Bucketing its = old.bucketing().equals(table.bucketing()) ? bucketing : old.bucketing();
        following.add(
            new Partition(old.values(), old.location(), old.storage(), its, old.properties()));
      }
      session.catalog().alterPartitions(changed, following);
    }
  }

  private void store(Storage storage, Map<String, String> properties) throws IOException {
    replace(
        define(table.columns(), storage, table.bucketing(), properties), partitions(), Map.of());
  }

  /** Returns whether every stored value is sure to be kept. */
  private boolean replace(Table changed, List<Partition> partitions, Map<String, String> oldNames)
      throws IOException {
    AlterGuard guard = new AlterGuard(session, table, partitions, changed, oldNames);
    boolean keepsValues = guard.check();
    session.catalog().alterTable(table.name(), guard.recorded());
    return keepsValues;
  }

  private List<Partition> partitions() throws IOException {
    return table.isPartitioned()
        ? session.catalog().partitions(table, session.catalog().partitionNames(table))
        : List.of();
  }

  private Table define(
      List<Column> columns, Storage storage, Bucketing bucketing, Map<String, String> properties)
      throws IOException {
    return TableRules.checked(
        new Table(
            table.name(),
            columns,
            table.partitionColumns(),
            storage,
            bucketing,
            table.location(),
            table.external(),
            properties,
            table.identity()),
        session.conf());
  }
}
