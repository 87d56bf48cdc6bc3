package dev.partload.cli.hadoop;

import java.net.URL;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hides files of defaults from Hadoop, which parses them anew for each configuration. Its code has
 * the same defaults.
 */
final class HiddenDefaults extends ClassLoader {
  /** Two thirds of all properties, and of no use to a process that never talks to YARN. */
  static final Set<String> OF_A_CLUSTER = Set.of("mapred-default.xml", "yarn-default.xml");

  static final Set<String> ALL =
      Set.of("core-default.xml", "hdfs-default.xml", "mapred-default.xml", "yarn-default.xml");

  private final Set<String> files;

  private HiddenDefaults(ClassLoader parent, Set<String> files) {
    super(parent);
    this.files = files;
  }

  /** Holds for this thread and those that it makes. */
  static void hide(Set<String> files) {
    Thread thread = Thread.currentThread();
    thread.setContextClassLoader(new HiddenDefaults(thread.getContextClassLoader(), files));
  }

  @Override
  public @Nullable URL getResource(String name) {
    return files.contains(name) ? null : super.getResource(name);
  }
}
