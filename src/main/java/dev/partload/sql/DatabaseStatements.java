package dev.partload.sql;

import dev.partload.catalog.Database;
import dev.partload.catalog.Refusals;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** CREATE, DROP and DESCRIBE DATABASE. */
record DatabaseStatements(Session session) {
  void create(String name, @Nullable Location location, @Nullable String comment)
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

  void dropTables(String name) throws IOException {
    Refusals.checkDroppable(name);
    List<TableName> tables =
        session.catalog().tableNames(session.database(name).name()).stream()
            .map(table -> new TableName(name, table))
            .toList();
    // One that partload cannot drop, such as a view, is refused before any other has gone.
    for (TableName table : tables) {
      session.catalog().table(table);
    }
    for (TableName table : tables) {
      session.dropTable(table);
    }
  }

  /** Its folder stays if anything is left in it, such as the files of an external table. */
  void drop(String name) throws IOException {
    Path folder = new Path(session.database(name).location());
    session.catalog().dropDatabase(name);
    FileSystem fs = folder.getFileSystem(session.conf());
    if (fs.exists(folder) && fs.listStatus(folder).length == 0) {
      fs.delete(folder, false);
    }
  }

  void describe(String name) throws IOException {
    Database database = session.database(name);
    session
        .console()
        .fields(name, Objects.requireNonNullElse(database.comment(), ""), database.location());
  }
}
