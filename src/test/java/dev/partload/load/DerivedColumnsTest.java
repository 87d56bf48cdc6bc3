package dev.partload.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DerivedColumnsTest {
  private Site site;
  private int files;

  @BeforeEach
  void start(@TempDir Path root) {
    site = new Site(root);
  }

  @Test
  void theCommandThatCreatedATableLoadsItAgain() throws IOException {
    List<String> call =
        List.of(
            "--create",
            "--partition",
            "day",
            "--where",
            "n > 0",
            "--derive",
            "v=upper(v), at=from_unixtime(at), n=coalesce(n, 1) + 1, day=to_date(from_unixtime(at)), source=regexp_extract(INPUT__FILE__NAME, '[^/]*$', 0)");

    site.load(call, file("v,at,n\nx,0,0\nz,0,-1\n")).expectSuccess();
    site.load(call, file("n,v,at\n,y,86400\n9007199254740992,w,86401\n")).expectSuccess();

    assertThat(sql("select * from t order by v"))
        .containsExactly(
            "W\t1970-01-02 00:00:01\t9007199254740993\t1.csv\t1970-01-02",
            "X\t1970-01-01 00:00:00\t1\t0.csv\t1970-01-01",
            "Y\t1970-01-02 00:00:00\t2\t1.csv\t1970-01-02");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "iceberg"})
  void aLoadThatForgetsAComputedPartitionIsToldSo(String format) throws IOException {
    site.load("--create", "--format", format, "--partition", "p=id + 1", file("id\n1\n"))
        .expectSuccess();
    site.run("load", "--table", "other", "--create", file("id\n2\n")).expectSuccess();
    Path json = site.file("a.jsonl", "{\"id\": 3}\n");

    for (Path input : List.of(file("id\n4\n"), json, site.warehouse().resolve("other"))) {
      assertThat(site.load(input).err())
          .contains("partitioned by 'p'", "give its --partition to every load");
    }
    site.load("--allow-missing", json).expectSuccess();
    site.load("--partition", "p=id + 1", site.file("b.jsonl", "{\"id\": 5}\n")).expectSuccess();

    assertThat(sql("select * from t order by id")).containsExactly("1\t2", "3\tNULL", "5\t6");
  }

  @Test
  void replacesAColumnThatNoExpressionReads() throws IOException {
    for (String content : List.of("id,card\n1,4111\n", "card,id\n5500,2\n", "id\n3\n")) {
      site.load("--create", "--derive", "card='hidden'", file(content)).expectSuccess();
    }

    assertThat(sql("select * from t order by id"))
        .containsExactly("1\thidden", "2\thidden", "3\thidden");
  }

  @Test
  void readsColumnsThatTheTableLacksAndFilesWithNoHeader() throws IOException {
    sql("create table t (id int, name string, cents int)");

    site.load(
            "--derive",
            "name=concat(first, ' ', last), cents=price * 100",
            file("id,first,last,price\n1,A,B,1.50\n"))
        .expectSuccess();
    site.load("--no-header", "--derive", "cents=abs(cents)", file("2,C,-7\n")).expectSuccess();

    assertThat(sql("select * from t order by id")).containsExactly("1\tA B\t150", "2\tC\t7");
  }

  @ParameterizedTest
  @CsvSource({
    "int, 1.5",
    "tinyint, 300",
    "int, many",
    "varchar(2), abc",
    "'decimal(4,1)', 1.25",
    "boolean, N"
  })
  void aValueThatItsColumnWouldChangeIsABadRow(String type, String value) throws IOException {
    sql("create table t (id int, v " + type + ")");
    Path input = file("id,v\n1,$1\n2,$" + value + "\n3, \n");

    Finished refused = site.load("--derive", "v=substr(v, 2)", input);
    site.load("--derive", "v=substr(v, 2)", "--max-rejects", "1", input).expectSuccess();

    assertThat(refused.err()).contains("line 3", "cannot hold '" + value + "'");
    assertThat(sql("select id from t")).containsExactly("1", "3");
  }

  @Test
  void aNewColumnIsAddedOnlyOnRequestAndNoFileIsLoadedTwiceForIt() throws IOException {
    Path first = file("id\n1\n");
    site.load("--create", first).expectSuccess();
    Path second = file("id\n2\n");

    assertThat(site.load("--derive", "twice=2 * id", second).err()).contains("--new-columns add");
    site.load("--derive", "twice=2 * id", "--new-columns", "add", first, second).expectSuccess();

    assertThat(sql("select * from t order by id")).containsExactly("1\tNULL", "2\t4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a=1, a=2 | comes twice",
        "a | ends too soon",
        "a=nme | Did you mean 'name'",
        "a=null | has no type",
        "a=2024-03-05 | arithmetic"
      })
  void refusesAWrongTerm(String terms, String message) throws IOException {
    Finished refused = site.load("--create", "--derive", terms, file("id,name\n1,x\n"));

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(message);
  }

  private Path file(String content) throws IOException {
    return site.file(files++ + ".csv", content);
  }

  private List<String> sql(String script) {
    return site.run("sql", "-e", script).expectSuccess().lines().toList();
  }
}
