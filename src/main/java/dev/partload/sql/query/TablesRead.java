package dev.partload.sql.query;

import dev.partload.commit.TableHold;
import dev.partload.expr.tree.Expr;
import dev.partload.input.SourceFile;
import dev.partload.io.InputFile;
import dev.partload.sql.session.Session;
import dev.partload.sql.tree.TableRef;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import dev.partload.table.type.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tables that one query reads, however deep within it, and the files that it wants of each. */
public final class TablesRead {
  /** What the rows are for. Those that are stored must not come from half of a commit. */
  enum Purpose {
    SHOW,
    STORE
  }

  /** One place at which the query names a table. */
  private static final class Scan {
    final Table table;
    final List<Expr> conditions = new ArrayList<>();
    @Nullable List<SourceFile> files;

    Scan(Table table) {
      this.table = table;
    }
  }

  private final Session session;
  private final Purpose purpose;
  private Snapshots snapshots;
  private final Map<TableName, Table> tables = new LinkedHashMap<>();
  private final List<Scan> scans = new ArrayList<>();

  TablesRead(Session session, Snapshots snapshots, Purpose purpose) {
    this.snapshots = snapshots;
    this.session = session;
    this.purpose = purpose;
  }

  /**
   * Takes no snapshot that the statement's other queries have chosen. An overwrite of its own
   * source must see all that was committed before it began.
   */
  public void readAnew() {
    snapshots = new Snapshots(session);
  }

  public boolean includes(Table table) {
    return tables.values().stream().anyMatch(read -> read.location().equals(table.location()));
  }

  /** The files that the query would read now, of all tables but one. */
  public List<InputFile> filesOutside(Table table) throws IOException {
    List<InputFile> files = new ArrayList<>();
    for (Scan scan : scans) {
      if (!scan.table.location().equals(table.location())) {
        for (SourceFile file : list(scan)) {
          files.add(file.file());
          files.addAll(file.view() == null ? List.of() : file.view().deleteFiles());
        }
      }
    }
    return files;
  }

  Table table(TableRef name) throws IOException {
    Table table = tables.get(session.nameOf(name));
    if (table == null) {
      table = session.table(name);
      if (mustBeWhole(table)) {
        session.finishLoads(table);
        table = session.table(name);
      }
      tables.put(session.nameOf(name), table);
    }
    return table;
  }

  Relation scan(Table table) {
    Scan scan = new Scan(table);
    scans.add(scan);
    return new Relation(table.allColumns(), () -> files(scan), null, scan.conditions::add);
  }

  /**
   * During a commit, a partition can be missing or have only some of its files. All scans of a
   * table are listed between the same two commits, or a row that moved could be met twice or never.
   */
  private List<SourceFile> files(Scan wanted) throws IOException {
    if (wanted.files == null) {
      try (TableHold unused =
          mustBeWhole(wanted.table) ? session.hold(wanted.table) : TableHold.NONE) {
        for (Scan scan : scans) {
          if (scan.table.name().equals(wanted.table.name())) {
            scan.files = list(scan);
          }
        }
      }
    }
    return Objects.requireNonNull(wanted.files);
  }

  private List<SourceFile> list(Scan scan) throws IOException {
    Expr where =
        scan.conditions.stream()
            .reduce((a, b) -> Expr.call("and", a, b))
            .orElse(Expr.literal(true, ColumnType.BOOLEAN));
    return scan.table.isIceberg()
        ? snapshots.files(scan.table, where)
        : TableScan.files(session, scan.table, where);
  }

  /** No reader ever sees half of an Iceberg table's commit. */
  private boolean mustBeWhole(Table table) {
    return purpose == Purpose.STORE && !table.isIceberg();
  }
}
