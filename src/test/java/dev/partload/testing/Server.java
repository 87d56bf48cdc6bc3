package dev.partload.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * A child process that serves tests, with a scratch folder. It ends when its standard input does,
 * so it cannot outlive this JVM. Its log is kept in target/peer-logs.
 */
public final class Server implements AutoCloseable {
  private static final int PATIENCE_MINUTES = 10;
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "io",
          "lang",
          "lang.reflect",
          "net",
          "nio",
          "time",
          "util",
          "util.concurrent",
          "util.concurrent.atomic",
          "util.regex");

  private final Path folder;
  private final Path log;
  private Process process;

  public Server(String name) throws IOException {
    folder = Files.createTempDirectory("partload-" + name + "-").toRealPath();
    log = Files.createDirectories(Path.of("target/peer-logs")).resolve(folder.getFileName());
    Files.createDirectories(folder.resolve("tmp"));
    FileUtils.copyDirectory(Peer.SOURCES.resolve("common/conf").toFile(), conf().toFile());
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Below the cluster's, and those that the system hands out: a server binds it seconds later. */
  public static int freePort() throws IOException {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(10_000, 20_000);
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return port;
      } catch (BindException e) {
        // It is in use, so on to another.
      }
    }
  }

  /** Writes a file such as hive-site.xml. */
  public static void writeSite(Path file, Map<String, String> settings) throws IOException {
    Configuration site = new Configuration(false);
    settings.forEach(site::set);
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
  }

  /** The start of a command for a JVM that starts fast and stays off IPv6. */
  public static List<String> java() {
    return new ArrayList<>(
        List.of(
            System.getProperty("java.home") + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=240m",
            "-XX:+UseSerialGC",
            "-XX:MetaspaceSize=256m",
            "-Djava.net.preferIPv4Stack=true"));
  }

  /** The JVM options that let Hive and its libraries reach into the JDK. */
  public static List<String> openedPackages() {
    return OPENED_PACKAGES.stream()
        .map(opened -> "--add-opens=java.base/java." + opened + "=ALL-UNNAMED")
        .toList();
  }

  public Path folder() {
    return folder;
  }

  /** A folder at the head of a peer's classpath. */
  public Path conf() {
    return folder.resolve("conf");
  }

  /** Starts a peer's JVM. The arguments are options, then a class and its arguments. */
  public void start(Peer peer, List<String> arguments) throws IOException {
    List<String> command = java();
    // Checking its classes is a good part of a peer's start, and they are not under test.
    command.add("-Xverify:none");
    command.addAll(openedPackages());
    command.add("-Djava.io.tmpdir=" + folder.resolve("tmp"));
    command.add("-Dlog4j.configurationFile=" + conf().resolve("log4j2.properties"));
    command.addAll(List.of("-cp", conf() + File.pathSeparator + peer.classpath()));
    command.addAll(arguments);
    start(command);
  }

  /** Returns when the command has printed a line that says "ready". */
  public void start(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.matches("(HADOOP|HIVE|METASTORE|YARN|KRB5).*"));
    S3.confine(environment, S3.NOWHERE);
    environment.put("LC_ALL", "C.UTF-8");
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("HADOOP_CONF_DIR", conf().toString());
    process = builder.redirectError(log.toFile()).start();
    String line;
    do {
      line = readLine();
    } while (!line.equals("ready"));
  }

  /** For a server that takes no requests there: a full pipe would stop it. */
  public void discardOutput() {
    Thread drain = new Thread(() -> process.inputReader(UTF_8).lines().forEach(line -> {}));
    drain.setDaemon(true);
    drain.setUncaughtExceptionHandler((thread, closed) -> {});
    drain.start();
  }

  /** Has Hive or Spark run the statements, up to the first that fails, and returns their rows. */
  synchronized List<String> runScript(
      List<String> statements, Function<String, RuntimeException> failure) throws IOException {
    writeLine(
        statements.stream()
            .map(sql -> Base64.getEncoder().encodeToString(sql.getBytes(UTF_8)))
            .collect(Collectors.joining(" ")));
    List<String> rows = new ArrayList<>();
    while (true) {
      String[] answer = readLine().split(" ", 2);
      String text = new String(Base64.getDecoder().decode(answer[1]), UTF_8);
      switch (answer[0]) {
        case "row" -> rows.add(text);
        case "ok" -> {
          return rows;
        }
        default -> throw failure.apply(text);
      }
    }
  }

  public void writeLine(String line) throws IOException {
    process.outputWriter(UTF_8).write(line + "\n");
    process.outputWriter(UTF_8).flush();
  }

  public String readLine() throws IOException {
    CompletableFuture<Void> answered = new CompletableFuture<>();
    var unused =
        answered
            .orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES)
            .exceptionally(
                silent -> {
                  kill(process);
                  return null;
                });
    String line = process.inputReader(UTF_8).readLine();
    answered.complete(null);
    if (line == null) {
      String text = new String(Files.readAllBytes(log), UTF_8);
      throw new IOException(
          "A server died or hung. The end of "
              + log
              + ":\n"
              + text.substring(Math.max(0, text.length() - 4000)));
    }
    return line;
  }

  @Override
  public void close() {
    if (process != null) {
      kill(process);
    }
    FileUtils.deleteQuietly(folder.toFile());
  }

  /** Kills it and all that it started, as a crash would, and waits for its end. */
  public static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly().onExit().join();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
