package dev.partload.catalog.metastore;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.Database;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.thrift.TException;

/** The metastore's calls on databases. */
final class Databases {
  private final Connection connection;

  Databases(Connection connection) {
    this.connection = connection;
  }

  List<String> names() throws IOException {
    return connection.call("list the databases", Client::get_all_databases).stream()
        .sorted()
        .toList();
  }

  List<String> tableNames(String database) throws IOException {
    return connection
        .call("list the tables of " + database, client -> client.get_all_tables(database))
        .stream()
        .sorted()
        .toList();
  }

  Optional<Database> find(String name) throws IOException {
    return connection.call(
        "read the database " + name,
        client -> {
          try {
            var stored = client.get_database(name);
            String location = new Path(stored.getLocationUri()).toString();
            return Optional.of(new Database(name, location, stored.getDescription()));
          } catch (NoSuchObjectException e) {
            return Optional.empty();
          }
        });
  }

  String defaultLocation(String database) throws IOException {
    return Catalog.databaseFolder(
        connection.call("say where its warehouse is", Databases::warehouse), database);
  }

  boolean create(Database database, String owner) throws IOException {
    var created =
        new org.apache.hadoop.hive.metastore.api.Database(
            database.name(), database.comment(), database.location(), Map.of());
    created.setOwnerName(owner);
    created.setOwnerType(PrincipalType.USER);
    return connection.call(
        "create the database " + database.name(),
        client -> {
          try {
            client.create_database(created);
            return true;
          } catch (AlreadyExistsException e) {
            return false;
          }
        });
  }

  void drop(String name) throws IOException {
    connection.run(
        "drop the database " + name,
        client -> {
          try {
            client.drop_database(name, /* deleteData= */ false, /* cascade= */ false);
          } catch (NoSuchObjectException alreadyGone) {
            // That is what was asked for.
          }
        });
  }

  /** Where a server has two warehouses, the first is for transactional tables alone. */
  private static Path warehouse(Client client) throws TException {
    String folder = client.get_config_value("hive.metastore.warehouse.external.dir", "");
    if (folder.isBlank()) {
      folder = client.get_config_value("hive.metastore.warehouse.dir", "");
    }
    // The setting may lack a file system, and the server's default need not be ours.
    Path base = new Path(client.get_database(TableName.DEFAULT_DATABASE).getLocationUri());
    return folder.isBlank() ? base : new Path(base, folder.strip());
  }
}
