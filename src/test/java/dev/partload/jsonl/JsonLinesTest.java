package dev.partload.jsonl;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.delimited.Reading;
import dev.partload.input.ColumnDefault;
import dev.partload.input.RangeReader;
import dev.partload.input.Source;
import dev.partload.input.SourceFile;
import dev.partload.input.SplitRange;
import dev.partload.io.InputFile;
import dev.partload.io.Locations;
import dev.partload.job.task.JobSerialization;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Values;
import dev.partload.testing.DuckDb;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonLinesTest {
  private static final List<String> SMALL_SPLITS =
      List.of("-D", "mapreduce.input.fileinputformat.split.maxsize=90000");

  /** More than the sample. */
  private static final int MANY = 12_000;

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path root) {
    site = new Site(root);
  }

  /** The second line comes long after the sample, and in another task. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          1                | 1.5                      | decimal(18,2)                | 1.50
          1                | 1e5                      | double                       | 100000.0
          1                | "2"                      | string                       | 2
          0.5e0            | 9007199254740993         | decimal(18,2)                | 9007199254740993.00
          1                | 18446744073709551615     | string                       | 18446744073709551615
          "7"              | "8"                      | string                       | 8
          null             | true                     | boolean                      | true
          "2024-03-05"     | "2024-03-05T10:00+02:00" | timestamp                    | 2024-03-05 08:00:00
          "25/03/2024"     | "01/02/2024"             | date                         | 2024-02-01
          "2024-03-05"     | "Total"                  | string                       | Total
          []               | [[1], []]                | array<array<bigint>>         | [[1], []]
          {}               | {"A b": null}            | struct<a_b:string>           | {'a_b': NULL}
          {"a": 1}         | {"b": [true]}            | struct<a:bigint,b:array<boolean>> | {'a': NULL, 'b': [true]}
          {"a": 1}         | [1, "x"]                 | string                       | [1, "x"]
          {"_id": 1}       | {"_id": 1, "id": 2}      | struct<id:bigint,id_2:bigint> | {'id': 2, 'id_2': 1}
          """)
  void typesWidenToHoldALateValue(String usual, String late, String type, String stored)
      throws IOException {
    String lines =
        ("{\"n\": 0, \"pad\": \"xxxxxxxx\", \"v\": " + usual + "}\n").repeat(MANY)
            + ("{\"v\": " + late + ", \"n\": 1}");

    String said = site.load(SMALL_SPLITS, "--create", site.file("in", lines)).expectSuccess();

    assertThat(said).contains("(n bigint, pad string, v " + type + ")");
    assertThat(site.query("select count(*), max(v::varchar) filter (n = 1) from t"))
        .containsExactly((MANY + 1) + "|" + stored);
  }

  @Test
  void randomRecordsLoadAsDuckDbReadsThem() throws IOException {
    Random random = new Random(1);
    String[] texts = {
      "", "plain", "\\\"\\\\\\/\\n\\t", "\\u00e9\\u674e\\ud83d\\ude00", "李雷 {[,:", "null"
    };
    StringBuilder lines = new StringBuilder();
    for (int id = 0; id < 5000; id++) {
      String text = '"' + texts[random.nextInt(texts.length)] + '"';
      String item = "{\"k\":" + text + ",\"n\":[" + "-1, ".repeat(random.nextInt(4)) + id + "]}";
      List<String> members =
          new ArrayList<>(
              List.of(
                  "\"text\" : " + text,
                  "\"a_key_that_is_longer_than_two_words\":" + (random.nextBoolean() ? "null" : id),
                  "\"items\":[ "
                      + String.join(",", Collections.nCopies(id == 9 ? 3000 : id % 3, item))
                      + "]",
                  "\"m\":{\"k" + id % 700 + "\":" + text + "}"));
      members.remove(random.nextInt(4));
      members.add("\"id\":" + id);
      Collections.shuffle(members, random);
      lines.append("{").append(String.join(id % 2 == 0 ? "," : " ,\t", members)).append("}\n");
    }
    Path file = site.file("in.json", lines.toString());
    String columns = "id, text, a_key_that_is_longer_than_two_words, items, m";

    site.load(SMALL_SPLITS, "--create", file).expectSuccess();

    assertThat(site.query("select " + columns + " from t order by id"))
        .isEqualTo(
            DuckDb.query("select " + columns + " from read_ndjson('" + file + "') order by id"));
  }

  @Test
  void theScannerAndJacksonAgreeOnWhatIsJson() {
    Random random = new Random(1);
    byte[] whole =
        "{\"a\": [0, -1.5e+3, true, false, null], \"bb\": {\"ccc\": \"x\\n\\u00e9\"}}"
            .getBytes(UTF_8);
    String slips = "{}[]\",:\\ \t-.e01u\1";
    for (int i = 0; i < 20_000; i++) {
      byte[] line = Arrays.copyOf(whole, whole.length + 200);
      line[whole.length] = '\n';
      for (int slip = 0; slip <= i % 2; slip++) {
        line[1 + random.nextInt(whole.length - 1)] =
            (byte) slips.charAt(random.nextInt(slips.length()));
      }
      int end = JsonScanner.value(line, 0, 0);

      assertThat(end > 0 && JsonScanner.afterSpaces(line, end) == whole.length)
          .as(new String(line, 0, whole.length, UTF_8))
          .isEqualTo(JsonTree.of(line, 0, whole.length).fault() == null);
    }
  }

  @Test
  void marksAndLineEndsMakeNoDifference() throws IOException {
    String lines = "\r\n{\"id\": 1}\r\n \r\n\r\n{\"id\": 2}";
    Path wide = Files.write(site.root().resolve("a"), lines.getBytes(UTF_16));

    site.load("--create", wide, site.file("b", "\uFEFF" + lines + "\n\uFEFF" + lines))
        .expectSuccess();

    assertThat(site.rows()).containsExactlyInAnyOrder("1", "2", "1", "2", "1", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {"id": 1, "tags": [1, 2                | it is not valid JSON
          {"id": 1} {"id": 2}                    | a line holds only one
          [1]                                    | it is not a JSON object
          {"id": 1, "id": 2}                     | Duplicate field 'id'
          {"id": 5000000000}                     | column id, value '5000000000'
          {"tags": [1, 2.5]}                     | column tags[], value '2.5'
          {"tags": 1}                            | column tags, value '1': it is not an array
          {"m": {"1": "a", "01": "b"}}           | a key is null or comes twice
          {"m": {"1": "\\ud800"}}                | half a character
          {"late": 1}                            | the key 'late' is a new column
          """)
  void aBadRowHasItsLineAndIsKeptAsItCame(String bad, String reason) throws IOException {
    site.run(
            "sql",
            "-e",
            "create table t (id int, tags array<int>, m map<int,string>) stored as parquet")
        .expectSuccess();
    String good = "{\"id\": 7, \"tags\": [3], \"m\": {\"4\": \"a\"}}\n";
    Path file = site.file("in", good.repeat(3000) + bad + "\n" + good);

    Finished load = site.load(SMALL_SPLITS, "--max-rejects", 1, file);

    assertThat(load.expectSuccess() + load.err()).contains("in, line 3001", reason);
    assertThat(Path.of(site.report().string("rejects")).resolveSibling("records.txt"))
        .hasContent(bad);
    assertThat(site.query("select *, count(*) from t group by all"))
        .containsExactly("7|[3]|{4=a}|3001");
  }

  @Test
  void aLateKeyIsAdded() throws IOException {
    site.run("sql", "-e", "create table t (user_id int, v string) stored as parquet")
        .expectSuccess();
    String lines = "{\"userId\": 1, \"v\": null}\n".repeat(MANY) + "{\"userId\": 2, \"late\": [1]}";

    site.load("--new-columns", "add", site.file("in", lines)).expectSuccess();

    assertThat(site.query("select distinct * from t"))
        .containsExactlyInAnyOrder("1|NULL|NULL", "2|NULL|[1]");
  }

  @Test
  void lateKeysGoOnWideningWithinOneTask() throws IOException {
    String lines =
        "{\"n\": 1, \"pad\": \"xxxxxxxx\"}\n".repeat(MANY)
            + "{\"n\": 2, \"late\": [{\"a\": 1}, null]}\n{\"n\": 1}\n".repeat(3000)
            + "{\"n\": 3, \"late\": [{\"a\": 1.5, \"at\": \"2024-03-05\"}]}\n".repeat(3000)
            + "{\"n\": 4, \"late\": [{\"at\": \"2024-03-05 10:00:00\"}]}\n";

    String said = site.load("--create", site.file("in", lines)).expectSuccess();

    assertThat(said).contains("late array<struct<a:decimal(18,2),at:timestamp>>");
    assertThat(site.query("select n, late[1].a, count(*) from t group by all order by n"))
        .containsExactly("1|NULL|" + (MANY + 3000), "2|1.00|3000", "3|1.50|3000", "4|NULL|1");
  }

  @Test
  void onlyAnAbsentKeyGetsItsColumnsDefault() throws IOException {
    Configuration conf = new Configuration();
    Path file = site.file("in", "{\"v\": null}\n{}\n{\"v\": 1}\n");
    InputFile input = InputFile.of(FileSystem.getLocal(conf).getFileStatus(Locations.of(file)));
    Source source =
        new JsonLinesSource(
                JsonShape.ofRecords(Column.parseList("v int"), false), Reading.valueRules())
            .withDefaults(Map.of("v", new ColumnDefault(ColumnType.INT, 7L, null)));

    // As it reaches a cluster's tasks.
    Source sent = JobSerialization.unpack(conf, JobSerialization.pack(conf, source), Source.class);

    try (RangeReader reader = sent.reader(new BitSet(), conf)) {
      reader.open(new SplitRange(0, SourceFile.ofInput(input), 0, input.length()), reject -> {});
      ColumnVector values = reader.next().cols[0];

      assertThat(IntStream.range(0, 3).mapToObj(row -> Values.get(values, ColumnType.INT, row)))
          .containsExactly(null, 7L, 1L);
    }
  }

  @Test
  void aNumberIsADateWhereAPatternSaysSo() throws IOException {
    site.load(
            "--create", "--date-format", "yyyyMMdd", site.file("in", "{\"d\": 20240305, \"n\": 7}"))
        .expectSuccess();

    assertThat(site.rows()).containsExactly("2024-03-05|7");
  }

  @Test
  void epochTimesNeedTheirColumnsDeclared() throws IOException {
    List<Object> call =
        List.of(
            "--create", "--timestamp-format", "epoch-millis", site.file("in", "{\"at\": 1500}"));

    assertThat(site.load(call).err()).contains("cannot tell which numbers are times");
    site.load(call, "--columns", "at timestamp").expectSuccess();

    assertThat(site.rows()).containsExactly("1970-01-01 00:00:01.5");
  }

  @Test
  void whatCannotBeReadInOneWayIsRefused() throws IOException {
    assertThat(site.load("--create", site.file("a", "{\"d\": \"01/02/2024\"}")).err())
        .contains("line 1, column d", "--date-format");
    assertThat(site.load("--create", site.file("b.jsonl", "[\n{\"id\": 1}\n]")).err())
        .contains("is a JSON document");
    assertThat(site.load("--create", "--columns", "n int", site.file("c", "{\"id\": 1}")).err())
        .contains("none of the columns n");
  }

  @Test
  void textWhoseFirstFieldIsJsonStaysText() throws IOException {
    site.load("--create", "--columns", "j string, n int", site.file("in", "{\"a\": 1}\t2\n"))
        .expectSuccess();

    assertThat(site.rows()).containsExactly("{\"a\": 1}|2");
  }
}
