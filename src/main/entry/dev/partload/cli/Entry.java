package dev.partload.cli;

/** The job jar's main class. It is compiled for Java 8, so that it can tell such a JVM so. */
public final class Entry {
  private static final int OLDEST_JAVA = 17;

  private Entry() {}

  public static void main(String[] args) {
    String version = System.getProperty("java.specification.version");
    if (Double.parseDouble(version) < OLDEST_JAVA) {
      System.err.println(
          "partload: this is Java "
              + version
              + ", and partload needs 17 or later. Set JAVA_HOME to one; docs/reference/cluster.md shows how.");
      System.exit(1);
    }
    Main.main(args);
  }
}
