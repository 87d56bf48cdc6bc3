import org.apache.hadoop.hive.conf.HiveConf;

/** What Hive needs, beyond hive-site.xml, to run without a cluster. */
final class HiveSettings {
  static HiveConf create() {
    String state = System.getProperty("java.io.tmpdir");
    HiveConf conf = new HiveConf();
    conf.set("fs.file.impl", NioLocalFileSystem.class.getName());
    conf.set("hive.exec.scratchdir", "file:" + state + "/scratch");
    conf.set("hive.user.install.directory", "file:" + state + "/user");
    conf.set("tez.staging-dir", "file:" + state + "/tez");
    conf.set("hive.exec.local.scratchdir", state + "/local");
    conf.set("hive.downloaded.resources.dir", state + "/resources");
    conf.set("hive.querylog.location", state + "/queries");

    // Tez runs inside this JVM.
    conf.set("hive.execution.engine", "tez");
    conf.set("mapreduce.framework.name", "local");
    conf.set("tez.local.mode", "true");
    conf.set("tez.local.mode.without.network", "true");
    conf.set("tez.ignore.lib.uris", "true");
    conf.set("tez.runtime.optimize.local.fetch", "true");
    conf.set("tez.am.mode.session", "true");
    conf.set("tez.am.disable.client-version-check", "true");
    conf.set("tez.am.task.max.failed.attempts", "1");
    conf.set("hive.tez.container.size", "1024");

    // Two tasks at once in one JVM give wrong results at random.
    conf.set("tez.am.inline.task.execution.max-tasks", "1");
    conf.set("tez.grouping.split-count", "1");

    // The default waits suit a cluster, and would dominate short statements.
    conf.set("tez.dag.status.pollinterval-ms", "20");
    conf.set("tez.task.am.heartbeat.interval-ms.max", "10");
    conf.set("tez.task.get-task.sleep.interval-ms.max", "10");
    conf.set("tez.am.sleep.time.before.exit.millis", "0");

    // Features of a long-running server.
    conf.set("tez.am.tez-ui.webservice.enable", "false");
    conf.set("tez.dag.recovery.enabled", "false");
    conf.set("hive.tez.exec.inplace.progress", "false");
    conf.set("hive.server2.logging.operation.enabled", "false");
    conf.set("hive.server2.materializedviews.registry.impl", "DUMMY");
    conf.set("hive.materializedview.rewriting", "false");
    conf.set("hive.query.results.cache.enabled", "false");
    conf.set("hive.query.reexecution.enabled", "false");

    return conf;
  }
}
