package dev.partload.iceberg.scan;

import static java.util.stream.Collectors.joining;

import dev.partload.catalog.IcebergEntry;
import dev.partload.catalog.builtin.BuiltInCatalog;
import dev.partload.catalog.registry.Catalogs;
import dev.partload.io.Locations;
import dev.partload.io.local.NioLocalFileSystem;
import dev.partload.table.TableName;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.types.Types;

/** The table t of a site, which Iceberg's own library makes, changes and reads. */
public final class ForeignTable {
  private final Site site;
  private final Table table;

  public ForeignTable(Site site, Schema schema, UnaryOperator<PartitionSpec.Builder> partitions)
      throws IOException {
    this.site = site;
    Configuration conf = new Configuration();
    NioLocalFileSystem.install(conf);
    String location = Locations.of(site.root().resolve("lake/t")).toString();
    table =
        new HadoopTables(conf)
            .create(schema, partitions.apply(PartitionSpec.builderFor(schema)).build(), location);
    try (BuiltInCatalog catalog =
        (BuiltInCatalog) Catalogs.builtIn(Locations.of(site.warehouse()), conf)) {
      catalog.register(
          new IcebergEntry(TableName.parse("t"), location, null, table.uuid().toString(), true));
    }
  }

  public Table now() {
    table.refresh();
    return table;
  }

  public Record row(Object... values) {
    return record(now().schema().asStruct(), values);
  }

  public static Record record(Types.StructType type, Object... values) {
    Record record = GenericRecord.create(type);
    for (int i = 0; i < values.length; i++) {
      record.set(i, values[i]);
    }
    return record;
  }

  public DataFile append(Record... rows) throws IOException {
    return append(FileFormat.PARQUET, List.of(rows)).get(0);
  }

  /** In one commit, with a file for each partition. */
  public List<DataFile> append(FileFormat format, List<Record> rows) throws IOException {
    Schema schema = now().schema();
    Map<PartitionKey, List<Record>> partitions = new LinkedHashMap<>();
    for (Record row : rows) {
      PartitionKey key = new PartitionKey(table.spec(), schema);
      key.partition(new InternalRecordWrapper(schema.asStruct()).wrap(row));
      partitions.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
    }

    AppendFiles append = table.newAppend();
    List<DataFile> files = new ArrayList<>();
    for (Map.Entry<PartitionKey, List<Record>> partition : partitions.entrySet()) {
      DataWriter<Record> writer =
          writers()
              .dataFileFormat(format)
              .build()
              .newDataWriter(newFile(format), table.spec(), partition.getKey());
      try (writer) {
        writer.write(partition.getValue());
      }
      files.add(writer.toDataFile());
      append.appendFile(writer.toDataFile());
    }
    append.commit();
    return files;
  }

  /** One delete file takes these positions from each of some files of one partition. */
  public void deleteAt(List<DataFile> files, long... positions) throws IOException {
    PositionDeleteWriter<Record> writer =
        writers()
            .build()
            .newPositionDeleteWriter(
                newFile(FileFormat.PARQUET),
                table.specs().get(files.get(0).specId()),
                files.get(0).partition());
    try (writer) {
      for (String location : files.stream().map(DataFile::location).sorted().toList()) {
        for (long position : positions) {
          writer.write(PositionDelete.<Record>create().set(location, position));
        }
      }
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  /** Takes null for the partition if the table has none. */
  public void deleteEqual(StructLike partition, Schema keys, Record... rows) throws IOException {
    int[] ids =
        keys.idToName().keySet().stream()
            .filter(id -> keys.findType(id).isPrimitiveType())
            .mapToInt(id -> id)
            .toArray();
    EqualityDeleteWriter<Record> writer =
        writers()
            .equalityFieldIds(ids)
            .equalityDeleteRowSchema(keys)
            .build()
            .newEqualityDeleteWriter(newFile(FileFormat.PARQUET), table.spec(), partition);
    try (writer) {
      writer.write(Arrays.asList(rows));
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  public List<FileScanTask> files() throws IOException {
    List<FileScanTask> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks = now().newScan().planFiles()) {
      tasks.forEach(files::add);
    }
    return files;
  }

  public List<String> locations() throws IOException {
    return files().stream().map(task -> task.file().location()).sorted().toList();
  }

  public List<Record> records() throws IOException {
    List<Record> records = new ArrayList<>();
    try (CloseableIterable<Record> read = IcebergGenerics.read(now()).build()) {
      read.forEach(records::add);
    }
    return records;
  }

  /** As Iceberg reads them, in the form of {@link #select}. */
  public List<String> rows() throws IOException {
    int width = now().schema().columns().size();
    return records().stream()
        .map(
            row ->
                IntStream.range(0, width)
                    .mapToObj(i -> row.get(i) == null ? "NULL" : row.get(i).toString())
                    .collect(joining(",")))
        .sorted()
        .toList();
  }

  public Finished sql(String script) {
    return site.run("sql", "-e", script);
  }

  public List<String> select(String query) {
    return sql(query).expectSuccess().replace('\t', ',').lines().sorted().toList();
  }

  public Finished load(List<String> options, String... lines) throws IOException {
    return site.load(
        "--header",
        options,
        site.file(UUID.randomUUID() + ".csv", String.join("\n", lines) + "\n"));
  }

  public Finished compact(Object... options) {
    return site.run("compact", "--table", "t", List.of(options));
  }

  private GenericFileWriterFactory.Builder writers() {
    return new GenericFileWriterFactory.Builder(now());
  }

  private EncryptedOutputFile newFile(FileFormat format) {
    String name = format.addExtension(UUID.randomUUID().toString());
    return EncryptedFiles.plainAsEncryptedOutput(
        table.io().newOutputFile(table.locationProvider().newDataLocation(name)));
  }
}
