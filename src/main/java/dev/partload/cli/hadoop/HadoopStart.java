package dev.partload.cli.hadoop;

import dev.partload.io.Json;
import dev.partload.io.Threads;
import dev.partload.table.type.ColumnType;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.util.ConfigUtil;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ShutdownHookManager;

/** Starts Hadoop's classes on another core, while the main thread reads the options. */
public final class HadoopStart {
  private final FutureTask<?> setUp = new FutureTask<>(HadoopStart::setUp, null);

  /** Hadoop's log searches every jar as it starts, and Java opens each at the first such search. */
  public static void openJars() {
    Threads.daemon("open-jars", () -> ClassLoader.getSystemResource("in-no-jar")).start();
  }

  /**
   * For a process whose jobs all run on this machine.
   *
   * @param areShown whether the user may ask for those of MapReduce
   */
  public static void leaveOutClusterDefaults(boolean areShown) {
    HiddenDefaults.hide(
        areShown
            ? Set.of(HiddenDefaults.OF_YARN)
            : Set.of(HiddenDefaults.OF_YARN, HiddenDefaults.OF_MAPREDUCE));
  }

  /** The log must have been set up. */
  public void begin() {
    Threads.daemon("start-hadoop", this::run).start();
  }

  public Configuration newConfiguration() throws IOException {
    Threads.await(setUp);
    return new Configuration();
  }

  private static void setUp() {
    NoMetrics.install();
    // These add files of defaults, and each later addition would have all files parsed again.
    ConfigUtil.loadResources();
    HdfsConfiguration.init();
  }

  /**
   * These classes fork a process, read annotations, and make a configuration for a value or two.
   */
  private void run() {
    HiddenDefaults.hide(HiddenDefaults.ALL);
    setUp.run();
    try {
      for (Class<?> type :
          List.of(
              FileSystem.class,
              UserGroupInformation.class,
              SecurityUtil.class,
              ShutdownHookManager.class,
              JobConf.class)) {
        Class.forName(type.getName(), true, type.getClassLoader());
      }
      // Java builds a record's equals at its first call, and the first of all takes longest.
      var unused = ColumnType.INT.equals(ColumnType.DATE);
      // A new table needs a random id, and a commit JSON.
      Json.parse(new Json().put("id", UUID.randomUUID().toString()).toLine());
    } catch (ClassNotFoundException | IOException | LinkageError e) {
      // The main thread meets the same failure, and reports it.
    }
  }
}
