package dev.partload.binary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.io.Locations;
import dev.partload.testing.DuckDb;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryInputTest {
  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path root) {
    site = new Site(root);
  }

  @Test
  void aParquetFileKeepsItsTypesAndValues() throws IOException {
    String row =
        """
        select true b, 1::tinyint t, 18446744073709551615::ubigint u, 0.1::float f, 1.50::decimal(30,2) d,
          '李' "Full Name", '\\xFF'::blob raw, date '0001-01-01' dt, timestamp '2024-03-05 10:00:00.123456' ts,
          [[1], null] l, map {'k': {'x': [date '2024-03-05']}} m, {'a': null::int} s,
          time '07:05:00' opens, [time '23:59:59.000001'] closes, uuid 'f47ac10b-58cc-4372-a567-0e02b2c3d479' id""";

    String said = site.load("--create", parquet("in", row)).expectSuccess();

    assertThat(said)
        .contains(
            "t tinyint, u decimal(20,0), f float",
            "full_name string, raw binary",
            "opens string, closes array<string>, id string");
    assertThat(site.rows())
        .isEqualTo(DuckDb.query("select columns(*)::varchar from (" + row + ")"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void aTablesFoldersAreRepartitioned(String format) throws IOException {
    site.run(
            "sql",
            "-e",
            "create table old (id int, at timestamp, s struct<a:array<decimal(5,1)>>) partitioned by (dt date, city string) stored as "
                + format)
        .expectSuccess();
    String lines =
        """
        {"id": 1, "at": "2024-03-05 10:00:00.125", "s": {"a": [1.5]}, "dt": "2024-03-05", "city": "a/b"}
        {"id": 2, "dt": "2024-03-06"}""";
    site.run("load", "--table", "old", site.file("in", lines)).expectSuccess();
    List<Object> call = List.of("--create", "--partition", "id", site.warehouse().resolve("old"));

    assertThat(site.load(call).expectSuccess()).contains("dt date, city string");
    site.load(call).expectSuccess();

    assertThat(site.report().string("status")).isEqualTo("skipped");
    assertThat(site.rows())
        .containsExactly(
            "2024-03-05 10:00:00.125|{'a': [1.5]}|2024-03-05|a/b|1", "NULL|NULL|2024-03-06|NULL|2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          int                  | 7::bigint              | 5000000000                      | 7
          decimal(4,2)         | 7                      | 100                             | 7.00
          decimal(4,1)         | 1.50                   | 1.25                            | 1.5
          bigint               | 1e10                   | 0.5                             | 10000000000
          int                  | -7e0                   | 3e9                             | -7
          int                  | 7e0                    | 'nan'::double                   | 7
          decimal(20,2)        | -7::bigint             | 9000000000000000000             | -7.00
          varchar(2)           | '李雷'                 | 'abc'                           | 李雷
          date                 | '5 Mar 2024'           | 'soon'                          | 2024-03-05
          date                 | timestamp '2024-03-05' | timestamp '2024-03-05 10:00:00' | 2024-03-05
          date                 | date '2024-03-05'      | 'infinity'::date                | 2024-03-05
          string               | 'a'::blob              | '\\xFF'::blob                   | a
          array<struct<n:int>> | [{'n': '1'}, null]     | [null, {'n': 'x'}]              | [{'n': 1}, NULL]
          map<int,string>      | map {'1': 2}           | map {'1': 2, '01': 3}           | {1=2}
          """)
  void aValueThatDoesNotFitIsABadRow(String type, String good, String bad, String stored)
      throws IOException {
    Path file =
        parquet("in", "select if(i = 4321, " + bad + ", " + good + ") v from range(9000) r(i)");

    Finished load =
        site.load(
            List.of("-D", "mapreduce.input.fileinputformat.split.maxsize=300"),
            List.of("--create", "--columns", "v " + type, "--max-rejects", 1, file));

    assertThat(load.expectSuccess() + load.err()).contains("in, line 4322, column v");
    assertThat(site.query("select v::varchar, count(*) from t group by all"))
        .containsExactly(stored + "|8999");
  }

  @Test
  void numbersKeepTheirValuesInWiderTypes() throws IOException {
    Path file =
        parquet(
            "in",
            "select i * 999999937 a, (i * 1.25)::decimal(9,2) b, (i * 1234567890123456.5)::decimal(25,1) c,"
                + " i * 999999937 d from (select nullif(i, 3) i from range(-2000, 2000) r(i))");

    site.load(
            "--create",
            "--columns",
            "a double, b decimal(30,20), c decimal(38,10), d decimal(38,19)",
            file)
        .expectSuccess();

    assertThat(
            site.query(
                "select a::bigint, b::decimal(9,2), c::decimal(25,1), d::bigint from t order by a"))
        .isEqualTo(DuckDb.query("from read_parquet('" + file + "') order by a"));
  }

  @Test
  void aRowThatIsRefusedAfterTheFilterIsKeptAsJson() throws IOException {
    Path file = parquet("in", "select i id, if(i = 7, 'b', 'a') p, [i] l from range(10) r(i)");

    site.load(
            "--create",
            "--partition",
            "p",
            "--replace",
            "p='a'",
            "--where",
            "id > 4",
            "--max-rejects",
            1,
            file)
        .expectSuccess();

    assertThat(Path.of(site.report().string("rejects")).resolveSibling("records.txt"))
        .hasContent("{\"id\":7,\"p\":\"b\",\"l\":[7]}");
  }

  @Test
  void aNewTableHoldsTheColumnsOfAllFiles() throws IOException {
    String said =
        site.load(
                "--create",
                parquet("a", "select 1 n, {'x': 1} s"),
                parquet("b", "select {'y': 'a'} s, 0.5 n, true late"))
            .expectSuccess();

    assertThat(said).contains("(n decimal(11,1), s struct<x:int,y:string>, late boolean)");
    assertThat(site.rows())
        .containsExactly("1.0|{'x': 1, 'y': NULL}|NULL", "0.5|{'x': NULL, 'y': a}|true");
  }

  @Test
  void instantsInAvroAreMovedToTheZone() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "r", "fields": [
                  {"name": "seenAt", "type": {"type": "long", "logicalType": "timestamp-micros"}},
                  {"name": "born", "type": {"type": "int", "logicalType": "date"}},
                  {"name": "nothing", "type": "null"}]}""");
    GenericData.Record record = new GenericData.Record(schema);
    record.put(0, 1L);
    record.put(1, (int) LocalDate.of(1, 1, 1).toEpochDay());
    Path file = site.root().resolve("in");
    try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      out.create(schema, file.toFile()).append(record);
    }

    site.load("--create", "--timezone", "+08:00", file).expectSuccess();

    assertThat(site.rows()).containsExactly("1970-01-01 08:00:00.000001|0001-01-01|NULL");
  }

  @Test
  void anOrcFileOfAnotherWriterKeepsItsInstantsAndNestedNames() throws IOException {
    TypeDescription schema =
        TypeDescription.fromString(
            "struct<seenAt:timestamp with local time zone,User:struct<firstName:varchar(3)>>");
    VectorizedRowBatch batch = schema.createRowBatch();
    ((TimestampColumnVector) batch.cols[0]).set(0, new Timestamp(1500));
    BytesColumnVector names = (BytesColumnVector) ((StructColumnVector) batch.cols[1]).fields[0];
    names.setRef(0, new byte[] {'a'}, 0, 1);
    batch.size = 1;
    Path file = site.root().resolve("in");
    try (org.apache.orc.Writer out =
        OrcFile.createWriter(
            Locations.of(file), OrcFile.writerOptions(new Configuration()).setSchema(schema))) {
      out.addRowBatch(batch);
    }

    assertThat(site.load("--create", "--timezone", "+08:00", file).err()).contains("only in UTC");
    site.load("--create", file).expectSuccess();

    assertThat(site.rows()).containsExactly("1970-01-01 00:00:01.5|{'firstname': a}");
  }

  @Test
  void filesThatDoNotFitAreRefusedBeforeAnyWork() throws IOException {
    Path good = parquet("good", "select 1 id, 2 n");
    site.load("--create", good).expectSuccess();
    Path cut = Files.write(site.root().resolve("cut"), Arrays.copyOf(Files.readAllBytes(good), 60));

    assertThat(site.load(parquet("a", "select 1 id")).err()).contains("no column or folder for n");
    assertThat(site.load(parquet("dt=1/b", "select 1 id, 2 n")).err()).contains("table lacks: dt");
    assertThat(site.load(parquet("c", "select 1 id, [2] n")).err())
        .contains("cannot be read as int");
    assertThat(site.load(cut).err()).contains("cut cannot be read as", "cut short");
    assertThat(site.load("--force", good, site.file("d", "id,n\n1,2\n")).err())
        .contains("d is not a Parquet, ORC or Avro file");
    assertThat(site.rows()).containsExactly("1|2");
  }

  @Test
  void namesAreReadAsOtherEnginesWriteThem() throws IOException {
    site.load("--create", parquet("home-city=%E6%9D%8E%20é/df.parquet.gzip", "select 1 id"))
        .expectSuccess();

    assertThat(site.query("select id, home_city from t")).containsExactly("1|李 é");
  }

  @Test
  void aHeaderThatStartsAsASignatureDoesIsText() throws IOException {
    site.load("--create", site.file("in", "ORCID,n\n1,2\n")).expectSuccess();

    assertThat(site.rows()).containsExactly("1|2");
  }

  private Path parquet(String name, String query) throws IOException {
    Path file = site.file(name, "");
    DuckDb.query("copy (" + query + ") to '" + file + "' (format parquet, row_group_size 2048)");
    return file;
  }
}
