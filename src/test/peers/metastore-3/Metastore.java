import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TUGIBasedProcessor;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.events.EventCleanerTask;
import org.apache.hadoop.hive.metastore.security.TUGIContainingTransport;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Serves a Hive 3.1 metastore on loopback, as hive-site.xml says. Argument: the port. */
public final class Metastore {
  public static void main(String[] args) {
    Leash.serve(() -> serve(Integer.parseInt(args[0])));
  }

  /** Hive's own main method listens on every interface, so its handler is served from here. */
  private static void serve(int port) throws Exception {
    Configuration conf = MetastoreConf.newMetastoreConf();
    // The defaults for these two name classes of Hive's query engine, which is not here.
    conf.set("metastore.expression.proxy", DefaultPartitionExpressionProxy.class.getName());
    conf.set("metastore.task.threads.always", EventCleanerTask.class.getName());
    conf.set("datanucleus.schema.autoCreateAll", "true");
    IHMSHandler handler =
        RetryingHMSHandler.getProxy(
            conf, new HiveMetaStore.HMSHandler("metastore", conf, false), false);
    TxnDbUtil.prepDb(conf);
    TServerSocket socket = new TServerSocket(new InetSocketAddress("127.0.0.1", port));
    TThreadPoolServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(socket)
                .transportFactory(new TUGIContainingTransport.Factory())
                .processor(new TUGIBasedProcessor<>(handler)));
    System.out.println("ready");
    server.serve();
  }
}
