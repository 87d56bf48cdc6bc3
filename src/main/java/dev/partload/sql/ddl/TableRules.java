package dev.partload.sql.ddl;

import dev.partload.catalog.Refusals;
import dev.partload.hive.HiveSinks;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.ColumnRules;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import dev.partload.table.value.TextMarks;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** What a table's definition must be like, whether it is new or altered. */
final class TableRules {
  private static final String EXTERNAL = "EXTERNAL";

  private TableRules() {}

  static void refuseInstants(List<Column> declared) {
    for (Column column : declared) {
      if (column.type().isInstant()) {
        throw new UsageException(
            "The column "
                + Messages.quote(column.name())
                + " is a timestamp with local time zone, which partload keeps only in Iceberg tables. Use timestamp, or STORED BY ICEBERG.");
      }
    }
  }

  /**
   * The table as the catalog is to hold it: an Avro schema gives the columns, and a property can
   * make it external.
   */
  static Table checked(Table draft, Configuration conf) throws IOException {
    Refusals.checkLoadable(draft);
    Map<String, String> properties = TextMarks.withBothSpellings(draft.properties());
    String external = properties.remove(EXTERNAL);
    Table table =
        new Table(
            draft.name(),
            draft.properties().containsKey("avro.schema.url")
                    || draft.layout(draft.storage()).properties().containsKey("avro.schema.literal")
                ? HiveSinks.layout(draft, draft.storage(), conf).columns()
                : draft.columns(),
            draft.partitionColumns(),
            draft
                .storage()
                .withSerdeProperties(
                    TextMarks.withBothSpellings(draft.storage().serdeProperties())),
            draft.bucketing(),
            draft.location(),
            external == null ? draft.external() : Boolean.parseBoolean(external),
            properties,
            draft.identity());
    ColumnRules.check(table);
    return table;
  }
}
