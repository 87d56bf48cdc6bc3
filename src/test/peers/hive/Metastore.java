import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.events.EventCleanerTask;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;

/** Serves a Hive 4.1 metastore on loopback, as hive-site.xml says. Argument: the port. */
public final class Metastore {
  private static final String HOST = "127.0.0.1";

  public static void main(String[] args) {
    Leash.serve(() -> serve(Integer.parseInt(args[0])));
  }

  private static void serve(int port) throws Throwable {
    Configuration conf = MetastoreConf.newMetastoreConf();
    conf.set("fs.file.impl", NioLocalFileSystem.class.getName());
    conf.set("metastore.task.threads.always", EventCleanerTask.class.getName());
    conf.set("metastore.event.db.notification.api.auth", "false");
    conf.set("metastore.thrift.bind.host", HOST);
    Schema.create(conf);
    new Thread(() -> announce(port)).start();
    HiveMetaStore.startMetaStore(port, HadoopThriftAuthBridge.getBridge(), conf);
  }

  private static void announce(int port) {
    while (true) {
      try (Socket probe = new Socket(HOST, port)) {
        System.out.println("ready");
        return;
      } catch (IOException notYet) {
        LockSupport.parkNanos(50_000_000);
      }
    }
  }
}
