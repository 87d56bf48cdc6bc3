package dev.partload.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * A program under src/test/peers, with a classpath of its own. Maven resolves that on first use. It
 * and the compiled sources are cached outside the checkout, by their content.
 *
 * @param jar the peer's own classes
 */
public record Peer(Path jar, List<String> libraries) {
  static final Path SOURCES = Path.of("src/test/peers").toAbsolutePath();

  public static final Path CACHE =
      Path.of(
          System.getenv()
              .getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"),
          "partload-test-peers");

  public static synchronized Peer build(String name, String... mavenOptions) throws IOException {
    Path folder = SOURCES.resolve(name);
    String pom = Files.readString(folder.resolve("pom.xml"));
    Path cache = CACHE.resolve(name + "-" + digest(pom + Arrays.toString(mavenOptions)));
    Files.createDirectories(cache);
    try (FileChannel channel = FileChannel.open(cache.resolve("lock"), CREATE, WRITE);
        FileLock lock = channel.lock()) {
      Files.writeString(cache.resolve("pom.xml"), pom);
      List<String> libraries = resolve(cache, mavenOptions);
      return new Peer(compile(folder, cache, libraries), libraries);
    }
  }

  public String classpath() {
    return jar + File.pathSeparator + String.join(File.pathSeparator, libraries);
  }

  private static List<String> resolve(Path cache, String... options) throws IOException {
    Path listed = cache.resolve("classpath");
    if (Files.notExists(listed) || !read(listed).stream().allMatch(j -> new File(j).exists())) {
      String home = System.getProperty("maven.home");
      List<String> command = new ArrayList<>(List.of(home == null ? "mvn" : home + "/bin/mvn"));
      command.addAll(List.of(options));
      command.addAll(List.of("-B", "-q", "-DincludeScope=runtime", "-Dmdep.outputFile=" + listed));
      command.add("org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath");
      Finished.run(new ProcessBuilder(command).directory(cache.toFile())).expectSuccess();
    }
    return read(listed);
  }

  private static List<String> read(Path classpath) throws IOException {
    return List.of(Files.readString(classpath).strip().split(File.pathSeparator, -1));
  }

  private static Path compile(Path folder, Path cache, List<String> libraries) throws IOException {
    List<String> sources = new ArrayList<>(sourcesIn(folder));
    sources.addAll(sourcesIn(SOURCES.resolve("common")));
    StringBuilder text = new StringBuilder();
    for (String source : sources) {
      text.append(Files.readString(Path.of(source)));
    }
    Path classes = cache.resolve(digest(text.toString()));
    Path jar = Path.of(classes + ".jar");
    if (Files.notExists(jar)) {
      String classpath = String.join(File.pathSeparator, libraries);
      sources.addAll(List.of("-nowarn", "-proc:none", "--release", "17", "-encoding", "UTF-8"));
      sources.addAll(List.of("-cp", classpath, "-d", classes.toString()));
      run("javac", sources);
      pack(classes, folder.resolve("MANIFEST.MF"), jar);
    }
    return jar;
  }

  private static void pack(Path classes, Path manifest, Path jar) {
    List<String> arguments = new ArrayList<>(List.of("--create", "--file", jar.toString()));
    if (Files.exists(manifest)) {
      arguments.addAll(List.of("--manifest", manifest.toString()));
    }
    arguments.addAll(List.of("-C", classes.toString(), "."));
    run("jar", arguments);
  }

  private static List<String> sourcesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(Path::toString).filter(file -> file.endsWith(".java")).sorted().toList();
    }
  }

  private static void run(String tool, List<String> arguments) {
    ToolProvider provider = ToolProvider.findFirst(tool).orElseThrow();
    if (provider.run(System.err, System.err, arguments.toArray(String[]::new)) != 0) {
      throw new IllegalStateException(tool + " failed on a peer's sources");
    }
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 13);
  }
}
