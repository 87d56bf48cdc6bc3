package dev.partload.cli;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The job jar's main class, and its only one outside {@code lib/partload.jar}. It is compiled for
 * Java 8, so that it can tell such a JVM so.
 */
public final class Entry {
  private static final int OLDEST_JAVA = 17;

  private Entry() {}

  public static void main(String[] args) throws Throwable {
    String version = System.getProperty("java.specification.version");
    if (Double.parseDouble(version) < OLDEST_JAVA) {
      System.err.println(
          "partload: this is Java "
              + version
              + ", and partload needs 17 or later. Set JAVA_HOME to one; docs/reference/cluster.md shows how.");
      System.exit(1);
    }
    // Not this class's own loader, which cannot see lib if the jar is on HADOOP_CLASSPATH too.
    Thread thread = Thread.currentThread();
    if (thread.getContextClassLoader().getResource("dev/partload/cli/Main.class") == null) {
      thread.setContextClassLoader(withInnerJar(thread.getContextClassLoader()));
    }
    try {
      Class.forName("dev.partload.cli.Main", true, thread.getContextClassLoader())
          .getMethod("main", String[].class)
          .invoke(null, (Object) args);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  /** Does what HADOOP_CLIENT_SKIP_UNJAR tells Hadoop to leave undone. */
  private static ClassLoader withInnerJar(ClassLoader parent) throws IOException {
    Path folder = Files.createTempDirectory("partload-unjar");
    Path jar = folder.resolve("partload.jar");
    folder.toFile().deleteOnExit();
    jar.toFile().deleteOnExit();
    try (InputStream in = parent.getResourceAsStream("lib/partload.jar")) {
      Files.copy(in, jar);
    }
    return new URLClassLoader(new URL[] {jar.toUri().toURL()}, parent);
  }
}
