package dev.partload.catalog;

import dev.partload.testing.Cluster;
import dev.partload.testing.Kdc;
import dev.partload.testing.Metastore;
import dev.partload.testing.Server;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A realm with one user, and an HDFS and a metastore that both insist on Kerberos. */
final class SecureSite implements AutoCloseable {
  static final String USER = "loader";
  static final String DATABASE_PASSWORD = "password-of-the-metastores-database";

  final Kdc kdc;
  final Path keytab;
  final Cluster hdfs;
  final Metastore metastore;

  private final Path folder;

  SecureSite(Path folder) throws Exception {
    this.folder = folder;
    kdc = new Kdc(Files.createDirectory(folder.resolve("kdc")));
    keytab = kdc.keytab(USER, USER);
    String services =
        kdc.keytab("services", "hdfs/localhost", "HTTP/localhost", "hive/localhost").toString();
    Map<String, String> settings = hadoopSettings(services);
    hdfs = new Cluster(settings, kdc.jvmOption());
    settings.put("hive.metastore.sasl.enabled", "true");
    settings.put("hive.metastore.kerberos.principal", "hive/localhost@" + Kdc.REALM);
    settings.put("hive.metastore.kerberos.keytab.file", services);
    metastore = new Metastore(Metastore.Version.V4_1, settings, kdc.jvmOption());
    Server.writeSite(
        Files.createDirectory(folder.resolve("hive")).resolve("hive-site.xml"),
        Map.of(
            "hive.metastore.uris",
            "thrift://localhost:" + metastore.port(),
            "hive.metastore.sasl.enabled",
            "true",
            "hive.metastore.kerberos.principal",
            "hive/_HOST@" + Kdc.REALM,
            "hive.metastore.client.connect.retry.delay",
            "10ms",
            "javax.jdo.option.ConnectionPassword",
            DATABASE_PASSWORD));
  }

  /**
   * A JVM with no credentials, which knows of the metastore, and has this at the head of its
   * classpath.
   */
  ProcessBuilder client(Path confFolder, Class<?> main, List<String> arguments) {
    List<String> command = Server.java();
    command.add(kdc.jvmOption());
    command.addAll(
        List.of("-cp", confFolder + File.pathSeparator + System.getProperty("java.class.path")));
    command.add(main.getName());
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().remove("HADOOP_TOKEN_FILE_LOCATION");
    builder.environment().put("HIVE_CONF_DIR", folder.resolve("hive").toString());
    builder.environment().put("KRB5CCNAME", "FILE:" + folder.resolve("no-such-cache"));
    return builder;
  }

  @Override
  public void close() {
    metastore.close();
    hdfs.close();
    kdc.close();
  }

  private static Map<String, String> hadoopSettings(String keytab) {
    Map<String, String> settings = new HashMap<>();
    settings.put("hadoop.security.authentication", "kerberos");
    settings.put("mapreduce.framework.name", "local");
    for (String daemon : List.of("namenode", "datanode")) {
      settings.put("dfs." + daemon + ".kerberos.principal", "hdfs/localhost@" + Kdc.REALM);
      settings.put("dfs." + daemon + ".keytab.file", keytab);
    }
    settings.put("dfs.web.authentication.kerberos.principal", "HTTP/localhost@" + Kdc.REALM);
    settings.put("dfs.block.access.token.enable", "true");
    settings.put("dfs.data.transfer.protection", "authentication");
    settings.put("ignore.secure.ports.for.testing", "true");
    settings.put("hadoop.user.group.static.mapping.overrides", USER + "=supergroup;hdfs=;hive=");
    settings.put("hadoop.proxyuser.hive.hosts", "127.0.0.1");
    settings.put("hadoop.proxyuser.hive.users", USER);
    return settings;
  }
}
