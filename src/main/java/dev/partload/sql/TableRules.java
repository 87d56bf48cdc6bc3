package dev.partload.sql;

import dev.partload.catalog.Refusals;
import dev.partload.load.TableSink;
import dev.partload.table.ColumnRules;
import dev.partload.table.ColumnType;
import dev.partload.table.ColumnType.Kind;
import dev.partload.table.Table;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** What a table's definition must be like, whether it is new or altered. */
final class TableRules {
  private static final String EXTERNAL = "EXTERNAL";

  /** Each holds the values of those before it. */
  private static final List<Kind> NUMBERS =
      List.of(
          Kind.TINYINT,
          Kind.SMALLINT,
          Kind.INT,
          Kind.BIGINT,
          Kind.DECIMAL,
          Kind.FLOAT,
          Kind.DOUBLE);

  private TableRules() {}

  /**
   * The table as the catalog is to hold it: an Avro schema gives the columns, and a property can
   * make it external.
   */
  static Table checked(Table draft, Configuration conf) throws IOException {
    Refusals.checkLoadable(draft);
    Map<String, String> properties = new HashMap<>(draft.properties());
    String external = properties.remove(EXTERNAL);
    Table table =
        new Table(
            draft.name(),
            draft.properties().containsKey("avro.schema.url")
                    || draft.layout(draft.storage()).properties().containsKey("avro.schema.literal")
                ? TableSink.layout(draft, draft.storage(), conf).columns()
                : draft.columns(),
            draft.partitionColumns(),
            draft.storage(),
            draft.bucketing(),
            draft.location(),
            external == null ? draft.external() : Boolean.parseBoolean(external),
            properties,
            draft.identity());
    ColumnRules.check(table);
    return table;
  }

  /** Whether files that were written with one type can be read with the other, by Hive's rule. */
  static boolean isReadableAs(ColumnType written, ColumnType read) {
    if (written.isNested()
        || read.isNested()
        || written.kind() == Kind.BOOLEAN
        || written.kind() == Kind.BINARY) {
      return written.kind() == read.kind();
    }
    if (NUMBERS.contains(read.kind())) {
      return written.isText()
          ? read.kind() == Kind.DOUBLE
          : NUMBERS.subList(0, NUMBERS.indexOf(read.kind()) + 1).contains(written.kind());
    }
    return read.isText() || written.kind() == read.kind();
  }
}
