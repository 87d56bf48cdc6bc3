package dev.partload.sql.ddl;

import dev.partload.expr.tree.Expr;
import dev.partload.hive.SiteTimes;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.sql.dml.TableInsert;
import dev.partload.sql.query.PlannedQuery;
import dev.partload.sql.query.ProjectedRelation;
import dev.partload.sql.query.QueryPlanner;
import dev.partload.sql.query.StageRunner;
import dev.partload.sql.session.HiveSettings;
import dev.partload.sql.session.Session;
import dev.partload.sql.tree.Destination;
import dev.partload.sql.tree.Select;
import dev.partload.sql.tree.TableDefinition;
import dev.partload.table.Bucketing;
import dev.partload.table.DroppedColumns;
import dev.partload.table.SparkProperties;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import dev.partload.target.WriteMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE, with its columns, LIKE another, or AS a SELECT. */
public final class CreateTable {
  /** The starts of the properties that belong to one table, and not to one like it. */
  private static final List<String> NOT_INHERITED =
      List.of(
          "comment",
          "external.table.purge",
          "spark.",
          "last_modified_",
          "transient_",
          DroppedColumns.PROPERTY);

  private final Session session;
  private final TableDefinition definition;
  private final CreateIceberg iceberg;

  public CreateTable(Session session, TableDefinition definition) {
    this.session = session;
    this.definition = definition;
    iceberg = new CreateIceberg(session, definition);
  }

  public void run() throws IOException, InterruptedException {
    boolean temporary = definition.lifetime() == TableDefinition.Lifetime.TEMPORARY;
    TableName name =
        temporary
            ? session.temporaryName(definition.name())
            : session.writtenName(definition.name());
    session.database(name.database());
    Table existing = session.catalog().table(name).orElse(null);
    if (existing != null) {
      if (definition.query() != null) {
        // It may be this statement's own table, with its rows still in an interrupted commit.
        session.finishLoads(existing);
      }
      refuseExisting();
      return;
    }
    if (definition.query() != null) {
      createAs(name, definition.query());
    } else if (!createEmpty(name)) {
      refuseExisting();
    }
    if (temporary) {
      session.addTemporary(definition.name());
    }
  }

  /** Returns false if the name is taken. */
  private boolean createEmpty(TableName name) throws IOException {
    if (definition.like() == null && definition.columns().isEmpty() && iceberg.applies(null)) {
      return iceberg.adopt(name, location(name));
    }
    Table table =
        definition.like() != null
            ? like(name, session.table(definition.like()))
            : design(name, definition.columns(), definition.partitionColumns());
    if (table.isIceberg()) {
      return iceberg.create(table);
    }
    TableRules.refuseInstants(definition.columns());
    TableRules.refuseInstants(definition.partitionColumns());
    session.makeFolder(table.location());
    return session.catalog().createTable(table);
  }

  private void refuseExisting() {
    if (!definition.ifNotExists()) {
      throw new UsageException(
          "There is already a table "
              + Messages.quote(definition.name().table())
              + ". Add IF NOT EXISTS, or drop it first, which deletes a managed table's rows.");
    }
  }

  /** The commit creates the table, so a query that fails leaves none. */
  private void createAs(TableName name, Select select) throws IOException, InterruptedException {
    try (StageRunner stages = new StageRunner(session)) {
      PlannedQuery result = QueryPlanner.planToStore(stages, select);
      List<Column> stored = new ArrayList<>(result.columns());
      List<Column> partitionColumns = new ArrayList<>();
      // An Iceberg table stores its partition columns, each in its place.
      for (String column :
          iceberg.applies(null) ? List.<String>of() : definition.partitionNames()) {
        if (Column.indexOf(stored, column) < 0) {
          throw new UsageException(
              "The SELECT has no column " + Messages.quote(column) + " to partition by.");
        }
        partitionColumns.add(stored.remove(Column.indexOf(stored, column)));
      }
      Table table = design(name, stored, partitionColumns);
      ProjectedRelation rows = stages.limited(result);
      List<Expr> outputs = new ArrayList<>();
      for (Column column : stored) {
        outputs.add(rows.outputs().get(result.columns().indexOf(column)));
      }
      partitionColumns.forEach(
          column -> outputs.add(rows.outputs().get(result.columns().indexOf(column))));
      Destination.IntoTable into =
          new Destination.IntoTable(
              definition.name(), List.of(), List.of(), WriteMode.APPEND, false);
      new TableInsert(stages, table, into).run(rows.withOutputs(outputs));
    }
  }

  private Table like(TableName name, Table model) throws IOException {
    // The two kinds of table have no properties in common.
    boolean isSameKind = iceberg.applies(model) == model.isIceberg();
    Map<String, String> properties = new HashMap<>(isSameKind ? model.properties() : Map.of());
    properties
        .keySet()
        .removeIf(
            key ->
                ShowCreateTable.STATISTICS.contains(key)
                    || NOT_INHERITED.stream().anyMatch(key::startsWith));
    if (model.bucketingVersion() > 1 || model.isIceberg()) {
      properties.put(Table.BUCKETING_VERSION, session.catalog().bucketingVersion());
    }
    properties.putAll(declaredProperties());
    Bucketing bucketing =
        definition.bucketing().isBucketed() ? definition.bucketing() : model.bucketing();
    return complete(
        new Table(
            name,
            model.columns(),
            model.partitionColumns(),
            iceberg.applies(model)
                ? Storage.ICEBERG
                : definition
                    .storage()
                    .applyTo(
                        model.isIceberg()
                            ? Storage.of(StorageFormat.PARQUET)
                            : SparkProperties.withoutPath(model.storage())),
            bucketing,
            location(name),
            definition.external(),
            properties,
            Table.NOT_CREATED),
        model);
  }

  private Table design(TableName name, List<Column> columns, List<Column> partitionColumns)
      throws IOException {
    Map<String, String> properties =
        new HashMap<>(Map.of(Table.BUCKETING_VERSION, session.catalog().bucketingVersion()));
    properties.putAll(declaredProperties());
    Storage storage =
        iceberg.applies(null)
            ? Storage.ICEBERG
            : definition
                .storage()
                .applyTo(
                    Storage.of(
                        StorageFormat.parse(session.settings().get(HiveSettings.DEFAULT_FORMAT))));
    return complete(
        new Table(
            name,
            columns,
            partitionColumns,
            storage,
            definition.bucketing(),
            location(name),
            definition.external(),
            properties,
            Table.NOT_CREATED),
        null);
  }

  private Table complete(Table draft, @Nullable Table model) throws IOException {
    if (iceberg.applies(model)) {
      return iceberg.design(draft, model);
    }
    return new SiteTimes(session.conf(), session.catalog())
        .ofNew(TableRules.checked(draft, session.conf()));
  }

  /** Pasted statistics are another table's, and Hive would answer count(*) from them. */
  private Map<String, String> declaredProperties() {
    Map<String, String> properties = new HashMap<>(definition.properties());
    properties
        .keySet()
        .removeIf(
            key ->
                ShowCreateTable.STATISTICS.contains(key)
                    || key.startsWith("spark.sql.statistics."));
    return properties;
  }

  private String location(TableName name) throws IOException {
    return definition.location() == null
        ? session.catalog().defaultLocation(name)
        : definition.location().qualified(session.conf()).toString();
  }
}
