package dev.partload.testing;

import java.io.File;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.kerby.kerberos.kerb.client.KrbClient;

/** A Kerberos realm on loopback, for child processes: this JVM never logs in to it. */
public final class Kdc implements AutoCloseable {
  public static final String REALM = "EXAMPLE.COM";

  private final Path folder;
  private final MiniKdc kdc;
  private final File realmSettings;

  public Kdc(Path folder) throws Exception {
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.KDC_BIND_ADDRESS, "127.0.0.1");
    this.folder = folder;
    this.kdc = new MiniKdc(settings, folder.toFile());
    kdc.start();
    realmSettings = kdc.getKrb5conf();
    System.clearProperty(MiniKdc.JAVA_SECURITY_KRB5_CONF);
  }

  /** Points a JVM at this realm. */
  public String jvmOption() {
    return "-D" + MiniKdc.JAVA_SECURITY_KRB5_CONF + "=" + realmSettings;
  }

  /** Creates principals, and returns a keytab that holds them. */
  public Path keytab(String name, String... principals) throws Exception {
    Path keytab = folder.resolve(name + ".keytab");
    kdc.createPrincipal(keytab.toFile(), principals);
    return keytab;
  }

  /** What kinit would leave. */
  public Path ticketCache(String principal, Path keytab) throws Exception {
    Path cache = folder.resolve(principal + ".cache");
    KrbClient client = new KrbClient(realmSettings.getParentFile());
    client.setKdcHost(kdc.getHost());
    client.setKdcTcpPort(kdc.getPort());
    client.setAllowUdp(false);
    client.init();
    client.storeTicket(client.requestTgt(principal + "@" + REALM, keytab.toFile()), cache.toFile());
    return cache;
  }

  @Override
  public void close() {
    kdc.stop();
  }
}
