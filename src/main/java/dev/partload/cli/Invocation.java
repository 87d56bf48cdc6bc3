package dev.partload.cli;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.HiveSite;
import dev.partload.catalog.Kerberos;
import dev.partload.catalog.Refusals;
import dev.partload.catalog.RestProperties;
import dev.partload.catalog.registry.Catalogs;
import dev.partload.cli.hadoop.GenericOptions;
import dev.partload.cli.hadoop.HadoopStart;
import dev.partload.cli.hadoop.Logging;
import dev.partload.io.Locations;
import dev.partload.io.NativeCodecs;
import dev.partload.io.UsageException;
import dev.partload.io.local.LocalNames;
import dev.partload.io.local.NioLocalFileSystem;
import dev.partload.io.s3.S3Settings;
import dev.partload.job.runner.Scratch;
import dev.partload.load.LoadContext;
import dev.partload.plan.Settings;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import dev.partload.target.log.TableLog;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/** One call of a command: its options, its streams, and the configuration and catalog they name. */
final class Invocation implements Closeable {
  /** The launcher sets this. Without it, partload runs under {@code hadoop jar}. */
  private static final String LAUNCHED = "partload.launcher";

  private final long started = System.nanoTime();
  private final Terminal terminal;
  private final ParsedOptions arguments;
  private final GenericOptions generic;
  private final HadoopStart hadoop = new HadoopStart();
  private @Nullable Configuration conf;
  private @Nullable Catalog catalog;

  Invocation(Command command, Terminal terminal, ParsedOptions arguments, GenericOptions generic) {
    this.terminal = terminal;
    this.arguments = arguments;
    this.generic = generic;
    Logging.setUp(arguments.has(Flag.VERBOSE) ? Logging.Detail.VERBOSE : Logging.Detail.QUIET);
    if (Boolean.getBoolean(LAUNCHED)) {
      HadoopStart.leaveOutClusterDefaults(command.showsProperties());
    }
    hadoop.begin();
  }

  Terminal terminal() {
    return terminal;
  }

  ParsedOptions arguments() {
    return arguments;
  }

  double seconds() {
    return (System.nanoTime() - started) / 1e9;
  }

  Configuration conf() throws IOException {
    if (conf == null) {
      conf = configure();
    }
    return conf;
  }

  Catalog catalog() throws IOException {
    if (catalog == null) {
      catalog = openCatalog();
    }
    return catalog;
  }

  /** The table that --table names, which must exist. */
  Table table() throws IOException {
    TableName name = TableName.parse(arguments.required(Flag.TABLE));
    Optional<Table> table = catalog().table(name);
    if (table.isEmpty()) {
      throw new UsageException(Refusals.noTable(catalog(), name));
    }
    return table.get();
  }

  TableLog log(Table table) throws IOException {
    return LoadContext.log(conf(), catalog(), table, terminal::note);
  }

  @Override
  public void close() throws IOException {
    if (catalog != null) {
      catalog.close();
    }
  }

  private Configuration configure() throws IOException {
    LocalNames.checkArguments(generic.rest());
    Configuration settings = hadoop.newConfiguration();
    settings.addResource("partload-site.xml");
    if (Boolean.getBoolean(LAUNCHED)) {
      // A cluster's files may be at hand, for hdfs:// paths, but plain paths and the job stay here.
      settings.set(FileSystem.FS_DEFAULT_NAME_KEY, FileSystem.DEFAULT_FS);
      settings.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    }
    NioLocalFileSystem.install(settings);
    generic.applyTo(settings);
    S3Settings.install(settings);
    closeHdfsFilesSooner(settings);
    NativeCodecs.chooseFolder(Scratch.root(settings));
    HiveSite.addTo(settings);
    Kerberos.logIn(settings);

    return settings;
  }

  /** HDFS often needs a moment before a file can close, and its client would then wait 400 ms. */
  private static void closeHdfsFilesSooner(Configuration conf) {
    String delay = "dfs.client.block.write.locateFollowingBlock.initial.delay.ms";
    String tries = "dfs.client.block.write.locateFollowingBlock.retries";
    if (!new Settings(conf).isChosen(delay) && !new Settings(conf).isChosen(tries)) {
      // The wait doubles each time, so these add up to more than Hadoop's five.
      conf.setInt(delay, 10);
      conf.setInt(tries, 11);
    }
  }

  private Catalog openCatalog() throws IOException {
    arguments.refuseTogether(Flag.CATALOG, Flag.METASTORE);
    if (arguments.has(Flag.CATALOG)) {
      Map<String, String> properties =
          RestProperties.of(
              System.getenv(),
              arguments.value(Flag.CATALOG_CONFIG),
              arguments.values(Flag.CATALOG_PROPERTY));
      if (arguments.has(Flag.WAREHOUSE)) {
        properties.put("warehouse", arguments.required(Flag.WAREHOUSE));
      }
      return Catalogs.rest(arguments.required(Flag.CATALOG), properties, conf());
    }
    if (arguments.has(Flag.CATALOG_CONFIG) || arguments.has(Flag.CATALOG_PROPERTY)) {
      throw new UsageException(
          "--catalog-config and --catalog-property are for a REST catalog. Name that with --catalog URI.");
    }
    Optional<String> uris = metastoreUris();
    return uris.isPresent()
        ? Catalogs.metastore(uris.get(), conf())
        : Catalogs.builtIn(warehouse(), conf());
  }

  private Optional<String> metastoreUris() throws IOException {
    arguments.refuseTogether(Flag.WAREHOUSE, Flag.METASTORE);
    if (arguments.has(Flag.WAREHOUSE)) {
      return Optional.empty();
    }
    return arguments.has(Flag.METASTORE)
        ? Optional.of(arguments.required(Flag.METASTORE))
        : HiveSite.metastoreUris(conf());
  }

  private Path warehouse() throws IOException {
    if (!arguments.has(Flag.WAREHOUSE) && !Boolean.getBoolean(LAUNCHED)) {
      throw new UsageException(
          "No catalog is named, and no hive-site.xml with hive.metastore.uris was found. Give --metastore URI, --catalog URI or --warehouse DIR, or set HIVE_CONF_DIR.");
    }
    return Locations.qualified(
        arguments.has(Flag.WAREHOUSE) ? arguments.required(Flag.WAREHOUSE) : "warehouse", conf());
  }
}
