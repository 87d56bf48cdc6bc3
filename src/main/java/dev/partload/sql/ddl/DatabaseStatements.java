package dev.partload.sql.ddl;

import dev.partload.catalog.Database;
import dev.partload.catalog.IcebergEntry;
import dev.partload.catalog.Refusals;
import dev.partload.commit.TableLifecycle;
import dev.partload.commit.store.Disposal;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.sql.session.Session;
import dev.partload.sql.tree.Location;
import dev.partload.table.Bucketing;
import dev.partload.table.Storage;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** CREATE, DROP and DESCRIBE DATABASE. */
public record DatabaseStatements(Session session) {
  public void create(String name, @Nullable Location location, @Nullable String comment)
      throws IOException {
    String folder =
        location == null
            ? session.catalog().defaultLocation(name)
            : location.qualified(session.conf()).toString();
    if (!session.catalog().createDatabase(new Database(name, folder, comment))) {
      throw new UsageException(
          "There is already a database "
              + Messages.quote(name)
              + ". IF NOT EXISTS leaves it as it is.");
    }
  }

  public void dropTables(String name) throws IOException {
    Refusals.checkDroppable(name);
    List<TableName> tables =
        session.catalog().tableNames(session.database(name).name()).stream()
            .map(table -> new TableName(name, table))
            .toList();
    dropTables(tables, Disposal.TRASH);
  }

  /** Returns false if none of them exists. If one is refused, such as a view, none has gone. */
  public boolean dropTables(List<TableName> names, Disposal disposal) throws IOException {
    List<Table> tables = new ArrayList<>();
    for (TableName name : names) {
      toDrop(name).ifPresent(tables::add);
    }
    TableLifecycle.drop(
        session.conf(), session.catalog(), tables, disposal, session.console()::note);
    for (TableName name : names) {
      if (session.isTemporary(name)) {
        // It is gone, but the session still knows its name.
        session.dropTable(name);
      }
    }
    return !tables.isEmpty();
  }

  /** An Iceberg table that partload cannot read leaves the catalog, and keeps its files. */
  private Optional<Table> toDrop(TableName name) throws IOException {
    try {
      return session.catalog().table(name);
    } catch (UsageException e) {
      IcebergEntry entry = session.catalog().icebergEntry(name).orElseThrow(() -> e);
      session.console().note("Leaving any files of " + name + ", which partload cannot read.");
      return Optional.of(
          new Table(
              name,
              List.of(),
              List.of(),
              Storage.ICEBERG,
              Bucketing.NONE,
              entry.location(),
              /* external= */ true,
              Map.of("gc.enabled", "false"),
              Table.NOT_CREATED));
    }
  }

  /** Its folder stays if anything is left in it, such as the files of an external table. */
  public void drop(String name) throws IOException {
    Path folder = new Path(session.database(name).location());
    session.catalog().dropDatabase(name);
    if (!session.catalog().holdsOnlyIceberg()) {
      TableLifecycle.removeEmptyFolder(
          session.conf(), session.catalog(), folder, session.console()::note);
    }
  }

  public void describe(String name) throws IOException {
    Database database = session.database(name);
    session
        .console()
        .fields(name, Objects.requireNonNullElse(database.comment(), ""), database.location());
  }
}
