package dev.partload.iceberg.scan;

import static dev.partload.iceberg.scan.ForeignTable.record;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.input.SourceFile;
import dev.partload.io.FileRange;
import dev.partload.job.task.JobSerialization;
import dev.partload.table.TableName;
import dev.partload.table.value.BatchReader;
import dev.partload.table.value.Values;
import dev.partload.testing.DuckDb;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergQueryTest {
  static final Schema PLAIN =
      new Schema(
          required(1, "id", Types.IntegerType.get()),
          optional(2, "v", Types.StringType.get()),
          optional(3, "p", Types.StringType.get()));

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path root) {
    site = new Site(root);
  }

  @Test
  void showsTheTypesThatHiveLacksFromFilesAndFromPartitions() throws IOException {
    Schema schema =
        new Schema(
            optional(1, "U", Types.UUIDType.get()),
            optional(2, "clock", Types.TimeType.get()),
            optional(3, "tz", Types.TimestampType.withZone()),
            optional(4, "ts", Types.TimestampType.withoutZone()),
            optional(5, "day", Types.DateType.get()),
            optional(6, "fix", Types.FixedType.ofLength(2)),
            optional(7, "bin", Types.BinaryType.get()),
            optional(8, "m", Types.DecimalType.of(20, 2)),
            optional(9, "f", Types.FloatType.get()),
            optional(
                10,
                "times",
                Types.MapType.ofOptional(11, 12, Types.UUIDType.get(), Types.TimeType.get())));
    ForeignTable table = new ForeignTable(site, schema, spec -> spec);
    UUID uuid = UUID.fromString("f79c3e09-677c-4bbd-a479-3f349cb785e7");
    Record row =
        table.row(
            uuid,
            LocalTime.of(9, 5, 0, 120_000),
            OffsetDateTime.parse("2024-03-31T02:30:00+08:00"),
            LocalDateTime.parse("1500-02-28T23:59:59.999999"),
            LocalDate.of(1, 1, 1),
            new byte[] {1, 2},
            ByteBuffer.wrap(new byte[] {3}),
            new BigDecimal("-1.50"),
            0.1f,
            Map.of(uuid, LocalTime.NOON));
    table.append(row, table.row());
    var partitioned = table.now().updateSpec();
    schema.columns().subList(0, 9).forEach(field -> partitioned.addField(field.name()));
    partitioned.commit();
    table.append(row, table.row());

    String shown =
        uuid
            + ",09:05:00.00012,2024-03-31 03:30:00,1500-02-28 23:59:59.999999,0001-01-01,0102,03,-1.50,0.1,{\""
            + uuid
            + "\":\"12:00:00\"}";
    String nulls = "NULL,".repeat(9) + "NULL";
    assertThat(
            table.select(
                "set hive.local.time.zone=Asia/Tokyo; select u, clock, tz, ts, day, hex(fix), hex(bin), m, f, times from t"))
        .containsExactly(nulls, nulls, shown, shown);
  }

  @Test
  void seesInstantsOnTheSessionsClock() throws IOException {
    Schema schema = new Schema(optional(1, "tz", Types.TimestampType.withZone()));
    ForeignTable table = new ForeignTable(site, schema, spec -> spec.hour("tz"));
    for (String time : List.of("26T23:30", "27T00:30", "27T01:30", "27T02:30")) {
      table.append(table.row(OffsetDateTime.parse("2024-10-" + time + "Z")));
    }
    String berlin = "set hive.local.time.zone=Europe/Berlin;";
    assertThat(table.select(berlin + "select tz from t where tz = '2024-10-27 02:30:00'"))
        .containsExactly("2024-10-27 02:30:00", "2024-10-27 02:30:00");
    assertThat(table.select(berlin + "select max(tz) from t where tz > '2024-10-27 03:00:00'"))
        .containsExactly("2024-10-27 03:30:00");

    Path folder = site.root().resolve("out");
    String first = " select tz, array(tz) a from t order by tz limit 1;";
    table
        .sql(
            berlin
                + "create table copy (tz timestamp, a array<timestamp>); insert into copy"
                + first
                + "insert overwrite directory '"
                + folder
                + "'"
                + first)
        .expectSuccess();
    assertThat(table.select("select tz, a[0] from copy"))
        .containsExactly("2024-10-27 01:30:00,2024-10-27 01:30:00");
    assertThat(Site.dataFiles(folder).get(0)).content().startsWith("2024-10-27 01:30:00");
  }

  @Test
  void findsColumnsByIdAfterTheSchemaHasEvolved() throws IOException {
    Types.StructType point =
        Types.StructType.of(
            optional(8, "x", Types.IntegerType.get()), optional(9, "y", Types.StringType.get()));
    Schema schema =
        new Schema(
            optional(1, "a", Types.IntegerType.get()),
            optional(2, "b", Types.IntegerType.get()),
            optional(3, "gone", Types.StringType.get()),
            optional(4, "f", Types.FloatType.get()),
            optional(5, "m", Types.DecimalType.of(4, 1)),
            optional(6, "points", Types.ListType.ofOptional(7, point)));
    ForeignTable table = new ForeignTable(site, schema, spec -> spec.identity("a"));
    table.append(
        table.row(1, 2, "old", 0.1f, new BigDecimal("-1.5"), List.of(record(point, 7, "y"))));
    table
        .now()
        .updateSchema()
        .renameColumn("b", "c")
        .deleteColumn("gone")
        .deleteColumn("points.y")
        .updateColumn("a", Types.LongType.get())
        .updateColumn("f", Types.DoubleType.get())
        .updateColumn("m", Types.DecimalType.of(30, 1))
        .updateColumn("points.x", Types.LongType.get())
        .commit();
    table
        .now()
        .updateSchema()
        .addColumn("gone", Types.StringType.get())
        .addColumn("b", Types.IntegerType.get())
        .renameColumn("points.x", "z")
        .addColumn("points", "y", Types.StringType.get())
        .moveFirst("c")
        .commit();

    assertThat(table.select("select * from t where c = 2 and a = 1 and m < 0"))
        .containsExactly("2,1,0.10000000149011612,-1.5,[{\"z\":7,\"y\":null}],NULL,NULL");
  }

  @Test
  void readsAnImportedFileByTheNameMappingAndItsPartition() throws IOException {
    ForeignTable table = new ForeignTable(site, PLAIN, spec -> spec.identity("p"));
    Path file = site.root().resolve("a b%20.parquet");
    DuckDb.query("copy (select 'x' as v, 5 as other, 1 as id) to '" + file + "'");
    table
        .now()
        .newAppend()
        .appendFile(
            DataFiles.builder(table.now().spec())
                .withPath(file.toString())
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(1)
                .withPartitionPath("p=north")
                .build())
        .commit();
    assertThat(table.sql("select * from t").err()).contains("no field ids", "name-mapping");

    String mapping = NameMappingParser.toJson(MappingUtil.create(table.now().schema()));
    table.now().updateProperties().set(TableProperties.DEFAULT_NAME_MAPPING, mapping).commit();
    table.now().updateSchema().renameColumn("v", "w").commit();
    assertThat(table.select("select id, w, p from t")).containsExactly("1,x,north");
  }

  @Test
  void leavesOutDeletedRowsWhereverAFileIsCut() throws IOException {
    ForeignTable table = new ForeignTable(site, PLAIN, spec -> spec);
    table
        .now()
        .updateProperties()
        .set(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, "9000")
        .commit();
    Record[] rows =
        IntStream.range(0, 5000)
            .mapToObj(id -> record(PLAIN.asStruct(), id, "v" + id, "p"))
            .toArray(Record[]::new);
    List<DataFile> files = List.of(table.append(rows), table.append(rows));
    assertThat(files.get(0).splitOffsets()).hasSizeGreaterThan(2);
    table.deleteAt(files, 0, 1023, 1024, 3001, 4999);
    table.deleteAt(files.subList(1, 2), IntStream.range(1000, 3500).asLongStream().toArray());
    Schema key = PLAIN.select("id");
    table.deleteEqual(null, key, record(key.asStruct(), 4500));

    String small = "set mapreduce.input.fileinputformat.split.maxsize=5000;";
    table
        .sql(
            small
                + "create table copy (id int, v string, p string); insert into copy select * from t")
        .expectSuccess();
    assertThat(table.select("select * from copy")).hasSize(4994 + 2497).isEqualTo(table.rows());
    assertThat(table.select("select count(*) from (select id from t union all select 1 from t) u"))
        .containsExactly("" + 2 * (4994 + 2497));
  }

  @Test
  void appliesEqualityDeletesOnlyToOlderRowsEvenOnceTheirColumnIsDropped() throws IOException {
    ForeignTable table = new ForeignTable(site, PLAIN, spec -> spec.identity("p"));
    DataFile first =
        table.append(
            table.row(1, "x", "a"),
            table.row(2, null, "a"),
            table.row(3, "", "a"),
            table.row(4, "y", "a"),
            table.row(1, "x", "b"));
    Schema byValue = PLAIN.select("v");
    table.deleteEqual(first.partition(), byValue, record(byValue.asStruct(), "x"));
    table.deleteEqual(first.partition(), byValue, record(byValue.asStruct()));
    Schema byId = PLAIN.select("id", "p");
    table.deleteEqual(first.partition(), byId, record(byId.asStruct(), 4, "a"));
    table.append(table.row(5, "x", "a"));
    assertThat(table.select("select * from t"))
        .containsExactly("1,x,b", "3,,a", "5,x,a")
        .isEqualTo(table.rows());

    table.now().updateSchema().deleteColumn("v").updateColumn("id", Types.LongType.get()).commit();
    assertThat(table.select("select * from t")).containsExactly("1,b", "3,a", "5,a");
  }

  @Test
  void deletesTravelToATaskOnAnotherMachine() throws IOException {
    ForeignTable table = new ForeignTable(site, PLAIN, spec -> spec.identity("p"));
    DataFile file = table.append(table.row(1, "x"), table.row(2, "x"), table.row(3, "x"));
    table.deleteAt(List.of(file), 0);
    Schema key = PLAIN.select("id");
    table.deleteEqual(file.partition(), key, record(key.asStruct(), 3));

    Configuration conf = new Configuration();
    conf.set("mapreduce.framework.name", "yarn");
    IcebergScan scan = new IcebergScan(conf, TableName.parse("t"), table.now());
    byte[] parcel =
        JobSerialization.pack(conf, SourceFile.of(scan.partitions(scan.partitionNames())).get(0));
    SourceFile sent = JobSerialization.unpack(conf, parcel, SourceFile.class);
    try (BatchReader rows =
        sent.view().open(BitSet.valueOf(new long[] {7}), FileRange.whole(sent.file()), conf)) {
      VectorizedRowBatch batch = rows.next();
      assertThat(batch.size).isOne();
      assertThat(Values.row(batch.cols, scan.columns(), 0)).containsExactly(2L, "x", null);
    }
  }

  @Test
  void refusesAnotherFormatOnlyIfItsFileIsNeeded() throws IOException {
    ForeignTable table = new ForeignTable(site, PLAIN, spec -> spec.identity("p"));
    assertThat(table.select("select count(*) from t")).containsExactly("0");
    table.append(table.row(1, "x", "a"));
    table.append(FileFormat.AVRO, List.of(table.row(2, "y", "b")));

    assertThat(table.select("select id from t where upper(p) = 'A'")).containsExactly("1");
    Finished all = table.sql("select * from t");
    assertThat(all.status()).isEqualTo(2);
    assertThat(all.out()).isEmpty();
    assertThat(all.err()).contains(".avro is in the format AVRO", "rewrite_data_files");
  }

  @Test
  void refusesTheTablesFilesAsAnInput() throws IOException {
    ForeignTable table = new ForeignTable(site, PLAIN, spec -> spec);
    DataFile file = table.append(table.row(1, "x", "a"));
    Path lake = site.root().resolve("lake");
    for (Object input :
        List.of(lake, lake + "/t", lake + "/t/data", lake + "/t/data/*.parquet", file.location())) {
      Finished load = site.run("load", "--table", "copy", "--create", input);
      assertThat(load.status()).isEqualTo(3);
      assertThat(load.err()).contains("Iceberg table", "INSERT ... SELECT");
    }

    site.file("lake/data/a.csv", "id,v\n1,x\n");
    site.file("lake/metadata/a.metadata.json", "{}");
    site.run("load", "--table", "copy", "--create", "--exclude", "t", "--exclude", "*.json", lake)
        .expectSuccess();
  }
}
