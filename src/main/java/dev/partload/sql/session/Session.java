package dev.partload.sql.session;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.Database;
import dev.partload.catalog.Refusals;
import dev.partload.commit.TableCommits;
import dev.partload.commit.TableHold;
import dev.partload.commit.TableLifecycle;
import dev.partload.expr.eval.ExprContext;
import dev.partload.expr.tree.Expr;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.io.local.AtomicMove;
import dev.partload.load.LoadContext;
import dev.partload.load.StatisticsLine;
import dev.partload.plan.Settings;
import dev.partload.sql.tree.TableRef;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import dev.partload.target.PartitionChange;
import dev.partload.target.log.Recovery;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What the statements of a script share. Closing it drops their temporary tables. */
public final class Session implements Closeable {
  private final Configuration conf;
  private final Catalog catalog;
  private final Console console;
  private final Function<String, Expr> parser;

  /** From the name in the script to that in the catalog, which no other script uses. */
  private final Map<String, TableName> temporaryTables = new HashMap<>();

  private final String temporarySuffix =
      "_temporary_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  private final Reruns reruns = new Reruns(this);
  private String statementText = "";
  private String database = TableName.DEFAULT_DATABASE;
  private Instant statementStart = Instant.now();
  private boolean catalogIsNamed;

  /** The parser reads the expressions that a catalog holds. */
  public Session(
      Configuration conf, Catalog catalog, Console console, Function<String, Expr> parser) {
    this.parser = parser;
    this.conf = new Configuration(conf);
    this.catalog = catalog;
    this.console = console;
  }

  @Override
  public void close() throws IOException {
    for (TableName table : List.copyOf(temporaryTables.values())) {
      dropTable(table);
    }
  }

  public Configuration conf() {
    return conf;
  }

  public HiveSettings settings() {
    return new HiveSettings(conf);
  }

  public String defaultPartition() {
    return new Settings(conf).defaultPartition();
  }

  public Catalog catalog() {
    return catalog;
  }

  public Console console() {
    return console;
  }

  public LoadContext environment() {
    return new LoadContext(conf, catalog, console.listener(), parser);
  }

  public void startStatement(String text) {
    statementText = text;
    statementStart = Instant.now();
  }

  String statementText() {
    return statementText;
  }

  public Reruns reruns() {
    return reruns;
  }

  public ExprContext context() {
    return new ExprContext(settings().zone(), statementStart, database);
  }

  public void use(String name) throws IOException {
    database = database(name).name();
  }

  public String currentDatabase() {
    return database;
  }

  public Database database(String name) throws IOException {
    return catalog.database(name).orElseThrow(() -> Refusals.noDatabase(name));
  }

  /** The name in the catalog. A temporary table hides a lasting one. */
  public TableName nameOf(TableRef table) {
    TableName written = writtenName(table);
    return temporaryTables.getOrDefault(written.toString(), written);
  }

  public TableName writtenName(TableRef table) {
    return new TableName(table.database() != null ? table.database() : database, table.table());
  }

  /** The name in the catalog for a temporary table, whether or not it exists yet. */
  public TableName temporaryName(TableRef table) {
    TableName written = writtenName(table);
    return new TableName(written.database(), written.table() + temporarySuffix);
  }

  public void addTemporary(TableRef table) {
    temporaryTables.put(writtenName(table).toString(), temporaryName(table));
  }

  /** What the script calls a table of the catalog. */
  public String shownName(TableName name) {
    String table = name.table();
    return isTemporary(name)
        ? table.substring(0, table.length() - temporarySuffix.length())
        : table;
  }

  public boolean isTemporary(TableName name) {
    return name.table().endsWith(temporarySuffix);
  }

  /** For a statement that goes by a table's folders. */
  public Table hiveTable(TableRef name, String statement, String wayOut) throws IOException {
    Table table = table(name);
    if (table.isIceberg()) {
      throw Refusals.notForIceberg(table.name(), statement, wayOut);
    }
    return table;
  }

  public Table table(TableRef table) throws IOException {
    TableName name = nameOf(table);
    Optional<Table> found = catalog.table(name);
    if (found.isPresent()) {
      return found.get();
    }
    throw new UsageException(Refusals.noTable(catalog, name));
  }

  /** Finishes any load that was cut short, and removes what dead ones left. */
  public void recover(Table table) {
    Recovery recovery = LoadContext.log(conf, catalog, table, console::note).finish();
    recovery.describe().forEach(console::note);
    reruns.remember(recovery, table);
  }

  /** Opens a table in Hive's layout for changes to its folders, once it is recovered. */
  public TableCommits commits(Table table) {
    recover(table);
    return TableCommits.open(conf, catalog, table, console::note);
  }

  /**
   * For a statement that must not act on half of a commit. An Iceberg table, or one on S3, never
   * has one.
   */
  public void finishLoads(Table table) {
    if (!table.isIceberg() && AtomicMove.isSupported(new Path(table.location()))) {
      recover(table);
    }
  }

  /** Finishes any load that was cut short, and keeps others from committing until it is closed. */
  public TableHold hold(Table table) {
    return !table.isIceberg() && AtomicMove.isSupported(new Path(table.location()))
        ? commits(table).hold()
        : TableHold.NONE;
  }

  public void report(Table table, List<PartitionChange> partitions) {
    if (!catalogIsNamed) {
      console.note("Catalog: " + catalog.description());
      catalogIsNamed = true;
    }
    console.notes(
        partitions.stream().map(partition -> StatisticsLine.of(table.name(), partition)).toList());
  }

  /** Hive makes the folder of a table or partition along with it, and scripts put files there. */
  public void makeFolder(String location) throws IOException {
    Path folder = new Path(location);
    FileSystem fs = folder.getFileSystem(conf);
    if (fs.exists(folder) ? !fs.getFileStatus(folder).isDirectory() : !fs.mkdirs(folder)) {
      throw new UsageException(
          "The location "
              + Messages.printable(location)
              + " is not a folder. Name the folder that holds the files.");
    }
  }

  /** Returns false if there is no such table. */
  public boolean dropTable(TableName name) throws IOException {
    Optional<Table> table = catalog.table(name);
    if (table.isPresent()) {
      TableLifecycle.of(conf, catalog, table.get(), console::note).drop();
    }
    temporaryTables.values().remove(name);
    return table.isPresent();
  }
}
