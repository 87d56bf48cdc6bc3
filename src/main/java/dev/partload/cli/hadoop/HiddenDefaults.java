package dev.partload.cli.hadoop;

import java.net.URL;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hides files of defaults from Hadoop, which parses them anew for each configuration. */
final class HiddenDefaults extends ClassLoader {
  // Half and a fifth of all properties.
  static final String OF_YARN = "yarn-default.xml";
  static final String OF_MAPREDUCE = "mapred-default.xml";

  /** For classes that read only properties which have defaults in their code too. */
  static final Set<String> ALL =
      Set.of("core-default.xml", "hdfs-default.xml", OF_MAPREDUCE, OF_YARN);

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
