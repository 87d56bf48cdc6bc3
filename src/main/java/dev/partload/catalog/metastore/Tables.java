package dev.partload.catalog.metastore;

import dev.partload.catalog.Refusals;
import dev.partload.catalog.TableLocation;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.thrift.TException;

/** The metastore's calls on tables. */
final class Tables {
  private final Connection connection;

  Tables(Connection connection) {
    this.connection = connection;
  }

  /** Tells the server to store the statistics that it is given, and not to work out its own. */
  static EnvironmentContext keepStatistics() {
    return new EnvironmentContext(new HashMap<>(Map.of("DO_NOT_UPDATE_STATS", "true")));
  }

  static void checkName(String name) {
    if (!name.matches("\\w+")) {
      throw new UsageException(
          Messages.quote(name)
              + " cannot name a table or database in a metastore. Use a to z, digits and"
              + " underscores.");
    }
  }

  Optional<StoredTable> find(TableName name) throws IOException {
    GetTableRequest request = new GetTableRequest(name.database(), name.table());
    request.setCapabilities(capabilities());
    return connection.call(
        "read the table " + name,
        client -> {
          try {
            return Optional.of(new StoredTable(client.get_table_req(request).getTable()));
          } catch (NoSuchObjectException e) {
            return Optional.empty();
          }
        });
  }

  /** A view has none. */
  List<TableLocation> locations(String database, List<String> names) throws IOException {
    List<TableLocation> found = new ArrayList<>();
    for (List<String> batch : connection.batches(names)) {
      GetTablesRequest request = new GetTablesRequest(database);
      request.setTblNames(batch);
      request.setCapabilities(capabilities());
      for (var thrift :
          connection.call(
              "read the tables of " + database,
              client -> client.get_table_objects_by_name_req(request).getTables())) {
        if (thrift.isSetSd()
            && thrift.getSd().isSetLocation()
            && !thrift.getSd().getLocation().isEmpty()) {
          StoredTable table = new StoredTable(thrift);
          found.add(
              new TableLocation(table.name(), table.location(), thrift.getPartitionKeysSize() > 0));
        }
      }
    }
    return found;
  }

  /** Or the server would withhold an insert-only table, and we could not say what it is. */
  private static ClientCapabilities capabilities() {
    return new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES));
  }

  /** The table as it is now, unless its name has passed to another. */
  StoredTable reread(Table known) throws IOException {
    return find(known.name())
        .filter(stored -> stored.isKnownAs(known))
        .orElseThrow(() -> Refusals.tableGone(known.name()));
  }

  boolean create(StoredTable table) throws IOException {
    return connection.call(
        "create the table " + table.name(),
        client -> {
          try {
            client.create_table(table.thrift());
            return true;
          } catch (AlreadyExistsException e) {
            return false;
          }
        });
  }

  void alter(TableName name, StoredTable changed) throws IOException {
    connection.run(
        "alter the table " + name,
        client -> {
          waiveTypeCheck(client);
          client.alter_table_with_environment_context(
              name.database(), name.table(), changed.thrift(), keepStatistics());
        });
  }

  /**
   * Returns false if the parameter has another value. Servers before 2.3.10 and 4 do not check it,
   * so a try that may have taken effect is not repeated: another's change could have followed it.
   */
  boolean alterIf(String key, String expected, StoredTable changed) throws IOException {
    TableName name = changed.name();
    EnvironmentContext context = keepStatistics();
    context.putToProperties("expected_parameter_key", key);
    context.putToProperties("expected_parameter_value", expected);
    try {
      connection.runOnce(
          "alter the table " + name,
          client -> {
            waiveTypeCheck(client);
            client.alter_table_with_environment_context(
                name.database(), name.table(), changed.thrift(), context);
          });
      return true;
    } catch (Connection.Refused e) {
      if (e.reason().contains("The table has been modified")) {
        return false;
      }
      throw e;
    }
  }

  /**
   * The server compares types by position, whatever the format and even if there are no files.
   * ALTER TABLE has judged better, so this connection does without, as a Hive session may.
   */
  private static void waiveTypeCheck(Client client) throws TException {
    try {
      client.setMetaConf("hive.metastore.disallow.incompatible.col.type.changes", "false");
    } catch (MetaException notForClientsToSet) {
      // Then the server has the last word.
    }
  }

  /** Left to itself, the server would move a managed table's files, or refuse as they are moved. */
  void rename(StoredTable old, StoredTable renamed) throws IOException {
    alter(old.name(), old.pinned());
    try {
      alter(old.name(), renamed.pinned());
    } catch (Connection.Refused e) {
      if (find(old.name()).isPresent()) {
        alter(old.name(), old);
        throw e;
      }
      // Otherwise the first try took effect, and its answer was lost.
    }
    alter(renamed.name(), renamed);
  }

  void drop(TableName name) throws IOException {
    connection.run(
        "drop the table " + name,
        client -> {
          try {
            client.drop_table(name.database(), name.table(), /* deleteData= */ false);
          } catch (NoSuchObjectException alreadyGone) {
            // That is what was asked for.
          }
        });
  }

  /** Lets the second pass in which a table was made, if only that tells it from a successor. */
  static void outlast(StoredTable table) {
    long left = TimeUnit.SECONDS.toMillis(table.thrift().getCreateTime() + 1L);
    left -= System.currentTimeMillis();
    if (!table.thrift().isSetId() && left > 0) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(left, 1000) + 1));
    }
  }
}
