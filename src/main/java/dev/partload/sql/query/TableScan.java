package dev.partload.sql.query;

import dev.partload.expr.tree.Expr;
import dev.partload.hive.HiveSinks;
import dev.partload.hive.SiteTimes;
import dev.partload.input.SourceFile;
import dev.partload.io.InputFile;
import dev.partload.load.listing.InputListing;
import dev.partload.sql.session.Session;
import dev.partload.sql.session.TablePartitions;
import dev.partload.table.FileLayout;
import dev.partload.table.Partition;
import dev.partload.table.Storage;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds the files of a table that a WHERE clause may want rows from. */
public final class TableScan {
  private final Session session;
  private final Table table;
  private final Map<Storage, FileLayout> layouts = new HashMap<>();
  private final List<SourceFile> files = new ArrayList<>();

  private TableScan(Session session, Table table) throws IOException {
    this.session = session;
    this.table = new SiteTimes(session.conf(), session.catalog()).toRead(table);
  }

  static List<SourceFile> files(Session session, Table table, Expr where) throws IOException {
    return new TableScan(session, table).list(where);
  }

  private List<SourceFile> list(Expr where) throws IOException {
    if (!table.isPartitioned()) {
      add(table.location(), table.storage(), List.of());
      return files;
    }
    List<String> names =
        new TablePartitions(session, table)
            .namesWhere(where.weakenedTo(Set.copyOf(Column.names(table.partitionColumns()))));
    for (Partition partition : session.catalog().partitions(table, names)) {
      add(partition.location(), partition.storage(), partition.values());
    }
    return files;
  }

  private void add(String location, Storage storage, List<String> values) throws IOException {
    for (InputFile file : filesIn(location, session.conf())) {
      if (!layouts.containsKey(storage)) {
        layouts.put(storage, HiveSinks.layout(table, storage, session.conf()));
      }
      files.add(new SourceFile(file, layouts.get(storage), values));
    }
  }

  /** As in Hive, a missing folder holds no rows. Nor does an empty file, whatever its format. */
  public static List<InputFile> filesIn(String location, Configuration conf) throws IOException {
    Path folder = new Path(location);
    if (!folder.getFileSystem(conf).exists(folder)) {
      return List.of();
    }
    return InputListing.ofTableFiles(conf).add(location).files().stream()
        .filter(file -> file.length() > 0)
        .toList();
  }
}
