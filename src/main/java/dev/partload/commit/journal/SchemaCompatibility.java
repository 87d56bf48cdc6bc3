package dev.partload.commit.journal;

import dev.partload.commit.store.CommitErrors;
import dev.partload.io.Json;
import dev.partload.table.Bucketing;
import dev.partload.table.DefinitionJson;
import dev.partload.table.Storage;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/** Whether files that were written for one definition of a table still fit another. */
public final class SchemaCompatibility {
  private SchemaCompatibility() {}

  /**
   * Stops a load whose table was changed while its job ran. Columns that were added at the end do
   * no harm, and a table that was still to be created has no identity or location to keep.
   */
  public static void checkUnchanged(Table planned, List<Column> added, Table current) {
    checkSameTable(planned, current);
    List<Column> written = new ArrayList<>(planned.columns());
    written.addAll(added);
    if (current.columns().size() < planned.columns().size()
        || !agree(written, current.columns())
        || planned.partitionColumns().size() != current.partitionColumns().size()
        || !agree(planned.partitionColumns(), current.partitionColumns())) {
      throw CommitErrors.changed(current, "got other columns");
    }
    if (!same(planned.storage(), current.storage())
        || !spelling(planned.properties()).equals(spelling(current.properties()))) {
      throw CommitErrors.changed(current, "got another format");
    }
    if (!same(planned.bucketing(), current.bucketing())
        || (current.bucketing().isBucketed()
            && planned.bucketingVersion() != current.bucketingVersion())) {
      throw CommitErrors.changed(current, "got other buckets");
    }
  }

  public static void checkSameTable(Table planned, Table current) {
    if (!planned.mayBe(current.identity())) {
      throw CommitErrors.changed(current, "was dropped and created again");
    }
    if (!planned.isNew() && !planned.location().equals(current.location())) {
      throw CommitErrors.changed(current, "was moved");
    }
  }

  /** The number of columns, and a checksum of all that decides how the table's files are read. */
  public static String layout(Table table) {
    return layout(table, table.columns().size());
  }

  /** Whether files of that layout still fit the table, which may have got columns at its end. */
  public static boolean stillFits(String layout, Table table) {
    int columns = Integer.parseInt(layout.substring(0, layout.indexOf(':')));
    return columns <= table.columns().size() && layout.equals(layout(table, columns));
  }

  private static String layout(Table table, int columns) {
    Json json =
        new Json()
            .put(
                "columns",
                table.columns().subList(0, columns).stream().map(Column::toString).toList())
            .put(
                "partitionColumns",
                table.partitionColumns().stream().map(Column::toString).toList())
            .put("spelling", spelling(table.properties()));
    DefinitionJson.write(table.bucketing(), json);
    if (!table.isPartitioned()) {
      DefinitionJson.write(table.storage(), json);
    }
    CRC32C checksum = new CRC32C();
    checksum.update(json.toLine());
    return columns + ":" + Long.toHexString(checksum.getValue());
  }

  public static boolean same(Storage a, Storage b) {
    return a.serde().equals(b.serde())
        && a.inputFormat().equals(b.inputFormat())
        && a.serdeProperties().equals(b.serdeProperties());
  }

  public static boolean same(Bucketing a, Bucketing b) {
    return a.isBucketed() ? a.equals(b) : !b.isBucketed();
  }

  /** Whether the shorter list is how the longer one starts. */
  private static boolean agree(List<Column> a, List<Column> b) {
    for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
      if (!a.get(i).toString().equals(b.get(i).toString())) {
        return false;
      }
    }
    return true;
  }

  /** The table properties that change how a file is read. */
  private static Map<String, String> spelling(Map<String, String> properties) {
    Map<String, String> spelling = new HashMap<>();
    for (Map.Entry<String, String> property : properties.entrySet()) {
      String key = property.getKey();
      if (key.startsWith("serialization.")
          || key.startsWith("avro.schema.")
          || key.startsWith("skip.")
          || key.endsWith(".delim")) {
        spelling.put(key, property.getValue());
      }
    }
    return spelling;
  }
}
