package dev.partload.commit;

/** The pieces of a {@link Store}'s paths. Hadoop's Path would parse a URI for each. */
final class PathText {
  private PathText() {}

  static String parent(String path) {
    return path.substring(0, Math.max(1, path.lastIndexOf('/')));
  }

  static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Whether the first is the second, or lies under it. */
  static boolean isWithin(String inner, String outer) {
    return outer.equals("/") || inner.equals(outer) || inner.startsWith(outer + "/");
  }
}
