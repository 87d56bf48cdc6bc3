package dev.partload.sql.query;

import dev.partload.expr.tree.Expr;
import dev.partload.iceberg.scan.IcebergScan;
import dev.partload.input.SourceFile;
import dev.partload.io.SystemFailureException;
import dev.partload.sql.session.Session;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The Iceberg tables of one statement, each as it was when the statement first read it. */
final class Snapshots {
  private final Session session;
  private final Map<TableName, IcebergScan> scans = new HashMap<>();

  Snapshots(Session session) {
    this.session = session;
  }

  List<SourceFile> files(Table table, Expr where) throws IOException {
    IcebergScan scan = scans.get(table.name());
    if (scan == null) {
      scan = IcebergScan.of(session.conf(), session.catalog(), table);
      scans.put(table.name(), scan);
    }
    if (!scan.columns().equals(table.columns())) {
      throw new SystemFailureException(
          "The columns of " + table.name() + " changed during the statement. Run it again.");
    }
    return scan.filesWhere(where, session.context());
  }
}
