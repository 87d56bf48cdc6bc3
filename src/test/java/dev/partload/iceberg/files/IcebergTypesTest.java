package dev.partload.iceberg.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.io.UsageException;
import dev.partload.table.type.Column;
import dev.partload.testing.DuckDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What becomes of an input's values in the types and rules that only Iceberg has. */
class IcebergTypesTest {
  private static final String UUID = "f79c3e09-677c-4bbd-a479-3f349cb785e7";
  private static final NestedField ID = optional(0, "id", Types.IntegerType.get());
  private static final NestedField AT = optional(0, "At", Types.TimestampType.withZone());
  private static final List<String> OSLO = List.of("--timezone", "Europe/Oslo");

  @TempDir Path root;

  @Test
  void instantsKeepTheirOffsetsWhileTheClocksGoBack() throws IOException {
    AdoptedTable t =
        AdoptedTable.create(root, ID, AT, optional(0, "wall", Types.TimestampType.withoutZone()));

    t.load(
            """
        id,at,wall
        1,2024-10-27T02:30:00+02:00,2024-10-27T02:30:00+02:00
        2,2024-10-27T02:30:00+01:00,2024-10-27T02:30:00+01:00
        3,2024-07-01 12:00:00.000001,2024-07-01 12:00:00
        4,2024-01-01,2024-01-01
        5,2024-07-01 12:00:00 Asia/Tokyo,1582-10-10 00:00:00
        """,
            OSLO)
        .expectSuccess();

    assertThat(t.rows())
        .containsExactly(
            "1|2024-10-27T00:30Z|2024-10-27T02:30",
            "2|2024-10-27T01:30Z|2024-10-27T02:30",
            "3|2024-07-01T10:00:00.000001Z|2024-07-01T12:00",
            "4|2023-12-31T23:00Z|2024-01-01T00:00",
            "5|2024-07-01T03:00Z|1582-10-10T00:00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "epoch-seconds | 1729992600 | 2024-10-27T01:30Z",
        "dd/MM/yyyy HH:mm XXX | 27/10/2024 02:30 +01:00 | 2024-10-27T01:30Z",
        "EEE dd/MM/yyyy HH:mm XXX | Sun 27/10/2024 02:30 +01:00 | 2024-10-27T01:30Z",
        "EEE dd/MM/yyyy HH:mm | Sun 27/10/2024 03:30 | 2024-10-27T02:30Z"
      })
  void soDoThoseInAGivenFormat(String format, String text, String instant) throws IOException {
    AdoptedTable t = AdoptedTable.create(root, ID, AT);

    t.load("id,at\n1," + text + "\n", OSLO, "--timestamp-format", format).expectSuccess();

    assertThat(t.rows()).containsExactly("1|" + instant);
  }

  @Test
  void aTimeWithoutOneInstantIsABadRow() throws IOException {
    AdoptedTable t = AdoptedTable.create(root, ID, AT);
    String text = "id,at\n1,2024-10-27 02:30:00\n2,2024-03-31 02:30:00\n3,2024-10-27 03:00:00\n";

    assertThat(t.load(text, OSLO, "--max-rejects", 1).err())
        .contains("Europe/Oslo show this time twice", "Europe/Oslo skip this time");
    t.load(text, OSLO, "--lenient").expectSuccess();

    assertThat(t.rows()).containsExactly("1|null", "2|null", "3|2024-10-27T02:00Z");
  }

  @Test
  void expressionsSeeAnInstantOnTheZonesClock() throws IOException {
    AdoptedTable t =
        AdoptedTable.create(root, ID, AT, optional(0, "later", Types.TimestampType.withZone()));

    t.load(
            "id,at\n1,2024-10-27T01:30:00Z\n2,2024-10-27T02:30:00Z\n",
            OSLO,
            "--where",
            "hour(at) = 2",
            "--derive",
            "later=concat('2024-12-01 ', '10:00:00')")
        .expectSuccess();
    String shown =
        t.sql(
            "set hive.local.time.zone=Asia/Tokyo; insert into t values (3, '2024-01-01 09:00:00', '2024-01-01T09:00:00-01:00');"
                + " create table h stored as parquet as select `at` from t where id = 3; select `at` from t where id = 3; select * from h");

    assertThat(t.rows())
        .containsExactlyInAnyOrder(
            "1|2024-10-27T01:30Z|2024-12-01T09:00Z", "3|2024-01-01T00:00Z|2024-01-01T10:00Z");
    assertThat(shown.lines()).containsExactly("2024-01-01 09:00:00", "2024-01-01 09:00:00");
  }

  @Test
  void instantsComeFromJsonAndParquetToo() throws IOException {
    AdoptedTable t =
        AdoptedTable.create(
            root, ID, AT, optional(0, "all", Types.ListType.ofOptional(1, AT.type())));
    Path parquet = root.resolve("in.parquet");
    DuckDb.query(
        "copy (select 2 as id, timestamp '2024-07-01 12:00:00' as \"at\", [timestamptz '2024-07-01 12:00:00+00'] as \"all\") to '"
            + parquet
            + "'");

    t.load(
            "{\"id\":1,\"at\":\"2024-10-27T01:30:00Z\",\"all\":[\"2024-07-01 12:00\",\"2024-10-27T00:30:00Z\"]}\n",
            OSLO)
        .expectSuccess();
    t.site().load(OSLO, parquet).expectSuccess();

    assertThat(t.rows())
        .containsExactlyInAnyOrder(
            "1|2024-10-27T01:30Z|[2024-07-01T10:00Z, 2024-10-27T00:30Z]",
            "2|2024-07-01T10:00Z|[2024-07-01T12:00Z]");
  }

  @Test
  void whatDoesNotFitIsABadRowOrIsCountedUnderLenient() throws IOException {
    AdoptedTable t =
        AdoptedTable.create(
            root,
            ID,
            AT,
            optional(0, "u", Types.UUIDType.get()),
            optional(0, "clock", Types.TimeType.get()),
            optional(0, "fix", Types.FixedType.ofLength(2)));
    String text =
        """
        id,at,u,clock,fix
        1,1969-12-31 23:59:59.9999999,,,
        2,,not-a-uuid,,
        3,,,25:00,
        4,,,10:00:00.0000019,
        5,,,,AQID
        6,2024-01-01 00:00:00.123456000, F79C3E09677C4BBDA4793F349CB785E7 ,2:20 PM,AQI=
        7,,"",NULL,
        """;

    assertThat(t.load(text, "--max-rejects", 4).err())
        .contains(
            "59.9999999",
            "more than six digits",
            "is no uuid",
            "is no time of day",
            "3 bytes, but the type is fixed[2]");
    t.load(text, "--lenient").expectSuccess();

    assertThat(t.site().report().toLine())
        .asString(UTF_8)
        .contains("\"valuesNulled\":3", "\"valuesCut\":2");
    assertThat(t.rows())
        .containsExactly(
            "1|1969-12-31T23:59:59.999999Z|null|null|null",
            "2|null|null|null|null",
            "3|null|null|null|null",
            "4|null|null|10:00:00.000001|null",
            "5|null|null|null|null",
            "6|2024-01-01T00:00:00.123456Z|" + UUID + "|14:20|0102",
            "7|null|null|null|null");
  }

  @Test
  void aNullInARequiredFieldIsABadRowAtAnyDepth() throws IOException {
    AdoptedTable t =
        AdoptedTable.create(
            root,
            required(0, "Id", Types.IntegerType.get()),
            optional(0, "S", Types.StructType.of(required(1, "Zip", Types.IntegerType.get()))),
            optional(0, "tags", Types.ListType.ofRequired(2, Types.UUIDType.get())),
            optional(
                0,
                "m",
                Types.MapType.ofRequired(3, 4, Types.TimeType.get(), Types.IntegerType.get())));
    String text =
        """
        {"id":1,"s":{"zip":2},"tags":["F79C3E09-677C-4BBD-A479-3F349CB785E7"],"m":{"9:00":1}}
        {"id":null}
        {"id":3,"s":{"zip":null}}
        {"id":4,"tags":[null]}
        {"id":5,"m":{"9:00":null}}
        {"id":6,"m":{"9:00":1,"09:00":2}}
        {"id":7,"s":null,"tags":[]}
        """;

    assertThat(t.load(text, "--max-rejects", 4).err())
        .contains(
            "the column is required",
            "S.Zip is NULL",
            "tags.element is NULL",
            "m.value is NULL",
            "comes twice");
    t.load(text, "--max-rejects", 5).expectSuccess();

    assertThat(t.rows()).containsExactly("1|Record(2)|[" + UUID + "]|{09:00=1}", "7|null|[]|null");
  }

  @Test
  void anUpsertKnowsAKeyInAnySpellingAndDeletesWithoutTheRequiredValues() throws IOException {
    AdoptedTable t =
        AdoptedTable.create(
            root,
            required(0, "u", Types.UUIDType.get()),
            required(0, "v", Types.TimestampType.withoutZone()));
    String other = UUID.replace('f', '0');
    t.load("u,v\n" + UUID + ",2024-01-01\n" + other + ",2024-01-01\n").expectSuccess();

    t.load(
            "u,v\n" + UUID.toUpperCase(Locale.ROOT) + ",1582-10-10\n" + other + ",\n",
            "--upsert",
            "u",
            "--delete-when",
            "v is null")
        .expectSuccess();

    assertThat(t.rows()).containsExactly(UUID + "|1582-10-10T00:00");
  }

  @Test
  void duckDbKnowsTheTypesFromTheFileAlone() throws IOException {
    AdoptedTable t =
        AdoptedTable.create(
            root,
            optional(0, "a.B c", Types.UUIDType.get()),
            optional(0, "clock", Types.TimeType.get()),
            AT);

    t.load("a.b c,clock,at\n" + UUID + ",10:00:01.5,1970-01-01T01:00:07+01:00\n").expectSuccess();

    assertThat(t.rows()).containsExactly(UUID + "|10:00:01.500|1970-01-01T00:00:07Z");
    assertThat(
            DuckDb.query(
                "select concat_ws(' ', typeof(\"a.B c\"), \"a.B c\", typeof(clock), clock, typeof(\"At\"), epoch_us(\"At\")) from '"
                    + root
                    + "/theirs/data/*.parquet'"))
        .containsExactly("UUID " + UUID + " TIME 10:00:01.5 TIMESTAMP WITH TIME ZONE 7000000");
  }

  @Test
  void aNewTableWidensTheTypesThatIcebergLacks() {
    List<Column> columns =
        Column.parseList(
            "a tinyint, b smallint, c char(3), d map<varchar(5),array<struct<e:tinyint>>>");

    assertThat(IcebergSchemas.columnsOf(IcebergSchemas.schemaOf(columns)))
        .isEqualTo(Column.parseList("a int, b int, c string, d map<string,array<struct<e:int>>>"));
  }

  @Test
  void aSchemaThatCannotBeWrittenIsRefusedByName() {
    assertThatThrownBy(
            () ->
                IcebergSchemas.columnsOf(
                    RandomRecords.schema(
                        optional(
                            0,
                            "s",
                            Types.StructType.of(
                                optional(1, "ns", Types.TimestampNanoType.withZone()))))))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("s.ns", "timestamptz_ns");
    assertThatThrownBy(
            () -> IcebergSchemas.columnsOf(RandomRecords.schema(ID, optional(0, "ID", ID.type()))))
        .hasMessageContainingAll("ID", "letter case");
  }
}
