package dev.partload.sql.dml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.partload.commit.FileTransfer;
import dev.partload.hive.HiveSinks;
import dev.partload.input.SourceFile;
import dev.partload.io.BadInputException;
import dev.partload.io.InputFile;
import dev.partload.io.Messages;
import dev.partload.load.listing.InputListing;
import dev.partload.sql.query.ProjectedRelation;
import dev.partload.sql.query.Relation;
import dev.partload.sql.query.StageRunner;
import dev.partload.sql.session.HiveSettings;
import dev.partload.sql.session.Session;
import dev.partload.sql.session.TablePartitions;
import dev.partload.sql.tree.Destination;
import dev.partload.sql.tree.Location;
import dev.partload.table.FileLayout;
import dev.partload.table.Partition;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * LOAD DATA, which takes files as they are unless their rows must be dealt to partitions or
 * buckets.
 */
public final class LoadData {
  private static final int LONGEST_MAGIC = 64;

  private final Session session;
  private final Destination.IntoTable into;
  private final Table table;

  public LoadData(Session session, Destination.IntoTable into) throws IOException {
    this.session = session;
    this.into = into;
    table =
        session.hiveTable(
            into.table(),
            "LOAD DATA",
            "Use partload load, which writes the rows of any files into it.");
  }

  public void run(Location location) throws IOException, InterruptedException {
    Path path = location.qualified(session.conf());
    List<InputFile> files =
        new InputListing(session.conf()).add(path.toString()).tell(session.console()::note).files();
    if (files.isEmpty()) {
      throw new BadInputException(
          "There are no files in "
              + Messages.printable(path.toString())
              + " (names that start with . or _ do not count). Check the path.");
    }
    long given = into.partition().stream().filter(term -> term.value() != null).count();
    if (table.bucketing().isBucketed()
        || given < Math.max(table.partitionColumns().size(), into.partition().size())) {
      insert(files);
      return;
    }
    TablePartitions partitions = new TablePartitions(session, table);
    List<String> values = partitions.values(into.partition());
    List<Partition> existing =
        table.isPartitioned() && into.mode().isAppend()
            ? partitions.find(into.partition())
            : List.of();
    Storage storage = existing.isEmpty() ? table.storage() : existing.get(0).storage();
    checkFormat(files, storage.format());
    try (StageRunner stages = new StageRunner(session)) {
      TableInsert insert = new TableInsert(stages, table, into);
      insert.checkConstraints(rows(files, storage, insert));
    }
    String fingerprint = session.reruns().fingerprint(table, 0, files);
    if (session.reruns().isDone(table, fingerprint)) {
      return;
    }
    FileTransfer transfer = location.local() ? FileTransfer.COPY : FileTransfer.MOVE;
    session.report(
        table,
        session
            .commits(table)
            .signedBy(fingerprint)
            .loadFiles(files, values, storage, into.mode(), transfer)
            .partitions());
  }

  /** The files are read in the table's format, with the dynamic partition columns last. */
  private void insert(List<InputFile> files) throws IOException, InterruptedException {
    checkFormat(files, table.storage().format());
    try (StageRunner stages = new StageRunner(session)) {
      TableInsert insert = new TableInsert(stages, table, into);
      ProjectedRelation rows = rows(files, table.storage(), insert);
      insert.checkWidth(rows.outputs().size());
      insert.sign(0, files);
      if (!insert.isDone()) {
        insert.run(rows);
      }
    }
  }

  private ProjectedRelation rows(List<InputFile> files, Storage storage, TableInsert insert)
      throws IOException {
    FileLayout layout =
        HiveSinks.layout(table.withColumns(insert.expectedColumns()), storage, session.conf());
    List<SourceFile> sources =
        files.stream()
            .filter(file -> file.length() > 0)
            .map(file -> new SourceFile(file, layout, List.of()))
            .toList();
    return ProjectedRelation.all(new Relation(layout.columns(), () -> sources));
  }

  /** One file of another format would make every query on the table fail. */
  private void checkFormat(List<InputFile> files, StorageFormat expected) throws IOException {
    for (InputFile file :
        session.settings().isOn(HiveSettings.CHECK_FORMAT) ? files : List.<InputFile>of()) {
      StorageFormat found = file.length() == 0 ? expected : formatOf(file);
      if (found != expected) {
        throw new BadInputException(
            Messages.printable(file.shownName())
                + " looks like "
                + found
                + ", but "
                + table.name()
                + " is stored as "
                + expected
                + ", and LOAD DATA does not convert. Use partload load for delimited text, or INSERT from a table in the file's format.");
      }
    }
  }

  /**
   * Text can start with the same letters as a binary file, but not with a control character soon
   * after.
   */
  private StorageFormat formatOf(InputFile file) throws IOException {
    String head;
    try (InputStream in = file.open(session.conf())) {
      head = new String(in.readNBytes(LONGEST_MAGIC), ISO_8859_1);
    }
    if (head.startsWith("Obj\1")) {
      return StorageFormat.AVRO;
    }
    if (head.startsWith("RCF\1") || (head.startsWith("SEQ\6") && head.contains("RCFile"))) {
      return StorageFormat.RCFILE;
    }
    if (head.startsWith("SEQ\6")) {
      return StorageFormat.SEQUENCEFILE;
    }
    boolean binary =
        head.chars().anyMatch(c -> c == 0 || (c > 3 && c < ' ' && !Character.isWhitespace(c)));
    if (binary && head.startsWith("PAR1")) {
      return StorageFormat.PARQUET;
    }
    return binary && head.startsWith("ORC") ? StorageFormat.ORC : StorageFormat.TEXTFILE;
  }
}
