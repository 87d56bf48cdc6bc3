package dev.partload.catalog;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.plan.Settings;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Hive's own settings file. It often holds the password of the metastore's database, and anyone on
 * a cluster can read a job's configuration, so only settings that are named here leave it.
 */
public final class HiveSite {
  private static final String FILE = "hive-site.xml";
  private static final List<String> HONOURED =
      List.of(
          "avro.output.codec",
          "hive.avro.proleptic.gregorian.default",
          "hive.cli.print.header",
          "hive.default.fileformat",
          "hive.error.on.empty.partition",
          "hive.exec.compress.output",
          "hive.exec.default.partition.name",
          "hive.exec.dynamic.partition",
          "hive.exec.dynamic.partition.mode",
          "hive.exec.max.created.files",
          "hive.exec.max.dynamic.partitions",
          "hive.exec.max.dynamic.partitions.pernode",
          "hive.exec.orc.default.compress",
          "hive.exec.stagingdir",
          "hive.fileformat.check",
          "hive.local.time.zone",
          "hive.metastore.disallow.incompatible.col.type.changes",
          "hive.variable.substitute",
          "mapreduce.output.fileoutputformat.compress.codec",
          "orc.compress",
          "parquet.block.size",
          "parquet.compression");

  private HiveSite() {}

  /** Adds the settings that partload honours, unless they are set already. */
  public static void addTo(Configuration conf) throws IOException {
    URL file = find(conf.getResource(FILE), System.getenv());
    if (file != null) {
      copy(file, conf);
    }
  }

  public static Optional<String> metastoreUris(Configuration conf) {
    return Optional.of(MetastoreSetting.URIS.in(conf)).filter(uris -> !uris.isEmpty());
  }

  /** Looks where Hive does, in the same order. */
  static @Nullable URL find(@Nullable URL onClasspath, Map<String, String> environment)
      throws IOException {
    if (onClasspath != null) {
      return onClasspath;
    }
    URL inConfDir = existing(environment.get("HIVE_CONF_DIR"), FILE);
    return inConfDir != null ? inConfDir : existing(environment.get("HIVE_HOME"), "conf/" + FILE);
  }

  static void copy(URL file, Configuration conf) {
    Configuration site = read(file);
    for (String key : HONOURED) {
      String value = site.get(key);
      if (value != null && !new Settings(conf).isChosen(key)) {
        conf.set(key, value, FILE);
      }
    }
    for (MetastoreSetting setting : MetastoreSetting.values()) {
      if (setting.isSet(site) && !setting.isSet(conf)) {
        conf.set(setting.key(), setting.in(site), FILE);
      }
    }
  }

  private static Configuration read(URL file) {
    Configuration site = new Configuration(/* loadDefaults= */ false);
    site.addResource(file);
    try {
      var unused = site.size();
      return site;
    } catch (RuntimeException e) {
      throw new UsageException(
          "Cannot read "
              + Messages.printable(file + ": " + e.getMessage())
              + ". Mend the file, or name another folder in HIVE_CONF_DIR.",
          e);
    }
  }

  private static @Nullable URL existing(@Nullable String folder, String name) throws IOException {
    if (folder == null || folder.isEmpty()) {
      return null;
    }
    File file = new File(folder, name);
    return file.exists() ? file.toURI().toURL() : null;
  }
}
