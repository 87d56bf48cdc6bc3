package dev.partload.catalog.metastore;

import static dev.partload.catalog.MetastoreSetting.AUTH_MODE;
import static dev.partload.catalog.MetastoreSetting.CALL_TIMEOUT;
import static dev.partload.catalog.MetastoreSetting.CATALOG;
import static dev.partload.catalog.MetastoreSetting.COMPACT;
import static dev.partload.catalog.MetastoreSetting.CONNECT_TIMEOUT;
import static dev.partload.catalog.MetastoreSetting.DISCOVERY;
import static dev.partload.catalog.MetastoreSetting.FRAMED;
import static dev.partload.catalog.MetastoreSetting.SASL;
import static dev.partload.catalog.MetastoreSetting.SSL;
import static dev.partload.catalog.MetastoreSetting.TRANSPORT_MODE;

import dev.partload.catalog.MetastoreSetting;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/** Opens a connection to one metastore, and says who is calling. */
final class Dialer {
  private static final List<MetastoreSetting> ONLY_DEFAULT =
      List.of(SSL, FRAMED, COMPACT, TRANSPORT_MODE, DISCOVERY, CATALOG);

  private final Configuration conf;
  private final int connectMillis;
  private final int callMillis;

  Dialer(Configuration conf) {
    this.conf = conf;
    this.connectMillis = millis(CONNECT_TIMEOUT);
    this.callMillis = millis(CALL_TIMEOUT);
    for (MetastoreSetting setting : ONLY_DEFAULT) {
      if (!setting.isDefault(conf)) {
        throw unsupported(setting);
      }
    }
    if (!AUTH_MODE.isDefault(conf) && !AUTH_MODE.in(conf).equalsIgnoreCase("KERBEROS")) {
      throw unsupported(AUTH_MODE);
    }
  }

  Client open(Address address) throws TException, IOException {
    TConfiguration limits = new TConfiguration();
    limits.setMaxMessageSize(Integer.MAX_VALUE);
    // The greeting has the short time-out too, so that a server which hangs is passed over.
    TSocket socket =
        new TSocket(limits, address.host(), address.port(), connectMillis, connectMillis);
    try {
      Client client = usesSasl() ? authenticate(socket, address) : introduce(socket);
      socket.setSocketTimeout(callMillis);
      return client;
    } catch (TException | IOException | RuntimeException e) {
      socket.close();
      throw e;
    }
  }

  String user() throws IOException {
    return usesSasl()
        ? SaslTransports.user(conf)
        : UserGroupInformation.getCurrentUser().getShortUserName();
  }

  boolean usesSasl() {
    return !SASL.isDefault(conf);
  }

  private Client authenticate(TSocket socket, Address address) throws TException, IOException {
    return new Client(new TBinaryProtocol(SaslTransports.open(socket, address, conf)));
  }

  /** The server makes folders as this user. It looks up the groups itself. */
  private static Client introduce(TSocket socket) throws TException, IOException {
    socket.open();
    Client client = new Client(new TBinaryProtocol(socket));
    client.set_ugi(UserGroupInformation.getCurrentUser().getUserName(), List.of());
    return client;
  }

  private int millis(MetastoreSetting setting) {
    return (int) Math.max(0, Math.min(Integer.MAX_VALUE, setting.time(conf).toMillis()));
  }

  private UsageException unsupported(MetastoreSetting setting) {
    return new UsageException(
        "partload cannot reach a metastore with "
            + setting.key()
            + "="
            + Messages.printable(setting.in(conf))
            + ". It speaks binary Thrift, plain or with Kerberos, to the catalog 'hive' at fixed"
            + " addresses. Use a metastore that serves that.");
  }
}
