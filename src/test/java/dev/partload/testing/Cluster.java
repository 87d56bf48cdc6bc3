package dev.partload.testing;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.VersionInfo;

/**
 * Real HDFS and YARN in a process of their own, on loopback, with containers in child JVMs. The
 * property cluster.version picks their Hadoop; by default it is the one that the tests run on.
 */
public final class Cluster implements AutoCloseable {
  public static final String VERSION =
      System.getProperty("cluster.version", VersionInfo.getVersion());

  private static Cluster shared;

  private final Server server = new Server("cluster");
  private final Peer peer = Peer.build("cluster", "-Dhadoop.version=" + VERSION);

  /** Starts one for a single test, which closes it. */
  public Cluster(Map<String, String> settings, String... jvmOptions) throws IOException {
    // The HDFS jars lack their web pages, but the daemons insist on finding these folders.
    Files.createDirectories(confFolder().resolve("webapps/hdfs"));
    Files.createDirectories(confFolder().resolve("webapps/datanode"));
    List<String> arguments = new ArrayList<>(List.of(jvmOptions));
    arguments.addAll(List.of("-Xmx1g", "-Dhadoop.log.dir=" + folder(), "-javaagent:" + peer.jar()));
    arguments.addAll(List.of("Cluster", folder().toString(), peer.jar().toString()));
    arguments.add(String.join(",", peer.libraries()));
    settings.forEach((key, value) -> arguments.add(key + "=" + value));
    server.start(peer, arguments);
    server.discardOutput();
  }

  /** All tests share it, so each works in an HDFS folder of its own. */
  public static synchronized Cluster shared() throws IOException {
    if (shared == null) {
      shared = new Cluster(Map.of());
    }
    return shared;
  }

  /** The daemons' local folder. Container logs are under nm0/logs and nm1/logs. */
  public Path folder() {
    return server.folder();
  }

  /** What HADOOP_CONF_DIR would name. */
  public Path confFolder() {
    return server.conf();
  }

  /** A new copy of a client's settings. */
  public Configuration configuration() {
    Configuration conf = new Configuration();
    conf.addResource(new org.apache.hadoop.fs.Path(confFolder().resolve("core-site.xml").toUri()));
    closeFilesSooner(conf);
    return conf;
  }

  /** The client first waits 400 ms if it closes a file before the DataNode has reported it. */
  public static void closeFilesSooner(Configuration conf) {
    conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
  }

  /** As in hdfs://127.0.0.1:40000. */
  public String uri() {
    return configuration().get("fs.defaultFS");
  }

  public FileSystem fileSystem() throws IOException {
    return FileSystem.get(configuration());
  }

  /** The command {@code hadoop jar}, with nothing but this cluster's Hadoop on its classpath. */
  public ProcessBuilder hadoopJar(List<String> arguments) {
    return hadoop("org.apache.hadoop.util.RunJar", arguments);
  }

  /** The command {@code hadoop fs}. */
  public ProcessBuilder hadoopFs(List<String> arguments) {
    return hadoop("org.apache.hadoop.fs.FsShell", arguments);
  }

  private ProcessBuilder hadoop(String mainClass, List<String> arguments) {
    List<String> classpath = new ArrayList<>(List.of(confFolder().toString()));
    classpath.addAll(peer.libraries());
    List<String> command = Server.java();
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classpath)));
    command.add(mainClass);
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("HADOOP_CONF_DIR", confFolder().toString());
    S3.confine(builder.environment(), S3.NOWHERE);
    return builder;
  }

  @Override
  public void close() {
    server.close();
  }
}
