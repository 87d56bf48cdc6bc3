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

/** The options by which a load designs an Iceberg table, and names its partitions. */
class IcebergDesignTest {
  private static final List<String> NEW = List.of("--create", "--format", "iceberg");
  private Site site;
  private Path first;
  private Path second;

  @BeforeEach
  void writeInputs(@TempDir Path root) throws IOException {
    site = new Site(root);
    first =
        site.file("1.csv", "id,city,ts\n1,Oslo,2023-12-31 23:00:00\n2,Bern,2024-03-05 10:00:00\n");
    second = site.file("2.csv", "id,city,ts\n3,Oslo,2024-03-06 10:00:00\n");
  }

  @Test
  void fixedAndDerivedTermsAreStoredColumnsOnEveryRun() {
    List<String> options =
        List.of(
            "--partition",
            "city, y=year(ts), Days(ts), src='a'",
            "--bucket-by",
            "id",
            "--buckets",
            "2",
            "--sort-by",
            "ts desc",
            "--compression",
            "zstd");

    assertThat(site.load(NEW, options, first).expectSuccess())
        .contains(
            "Created default.t (id bigint, city string, ts timestamp, y int, src string) partitioned by (city, y, day(ts), src, bucket(2, id)) sorted by (ts desc) stored as iceberg");
    site.load(NEW, options, first, second).expectSuccess();
    site.load("--partition", "src='b', y=year(ts)", "--overwrite", second).expectSuccess();

    assertThat(select("id, city, y, src"))
        .containsExactlyInAnyOrder(
            "1 Oslo 2023 a", "2 Bern 2024 a", "3 Oslo 2024 a", "3 Oslo 2024 b");
  }

  @Test
  void aTermMayReplaceItsColumnOrTakeADerivedOne() {
    List<String> options =
        List.of(
            "--derive", "n=id*10, d=to_date(ts)", "--partition", "city=upper(city), n, month(d)");

    site.load(NEW, options, first).expectSuccess();
    site.load(options, second).expectSuccess();

    assertThat(select("city, n, d"))
        .containsExactlyInAnyOrder(
            "OSLO 10 2023-12-31", "BERN 20 2024-03-05", "OSLO 30 2024-03-06");
  }

  @Test
  void replaceTakesATransform() {
    site.load(NEW, "--partition", "month(ts), city", first).expectSuccess();

    site.load("--replace", "month(ts)='2024-03'", second).expectSuccess();

    assertThat(select("id")).containsExactlyInAnyOrder("1", "3");
    assertThat(
            site.run("sql", "-e", "show partitions t partition (ts_month='2024-03')")
                .expectSuccess())
        .isEqualTo("ts_month=2024-03/city=Oslo\n");
  }

  @Test
  void aTableAsSelectKeepsTheOrderOfItsColumns() {
    site.run(
            "sql",
            "-e",
            "create table t partitioned by (p) stored by iceberg as select 'x' p, cast(1 as tinyint) n")
        .expectSuccess();

    assertThat(select("*")).containsExactly("x 1");
    assertThat(site.run("sql", "-e", "show partitions t").expectSuccess()).isEqualTo("p=x\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
      --format iceberg|--partition|hour(city) => the column has the type string
      --format iceberg|--partition|month(tss) => Did you mean 'ts'
      --format iceberg|--partition|bucket(id) => a number from 1 up
      --format iceberg|--partition|month(ts)='2024-03' => name it in --replace
      --format iceberg|--partition|city='x' => whose values --partition would replace
      --format iceberg|--bucket-by|id,city|--buckets|2 => one column at a time
      --format iceberg|--sort-by|nope => Cannot sort by nope
      --format iceberg|--compression|lzma => lzma
      --format iceberg|--location|s3://bucket/t => Name a REST catalog
      --format iceburg => Did you mean 'iceberg'
      --partition|month(ts) => only an Iceberg table is partitioned by transforms
      """)
  void aBadDesignMakesNothing(String options, String message) {
    Finished run =
        site.load(
            "--create", List.of(options.replace("--format ", "--format|").split("\\|", -1)), first);

    assertThat(run.err()).contains(message);
    assertThat(run.status()).isEqualTo(2);
    assertThat(site.warehouse().resolve("t")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
      --partition|day(ts) => is partitioned by month(ts), bucket(4, id)
      --replace|city='Oslo' => is partitioned by month(ts), bucket(4, id)
      --format|parquet => is stored as iceberg, not parquet
      --compression|gzip => has the compression snappy, not gzip
      --bucket-by|id|--buckets|8 => is not partitioned by bucket(8, id)
      --sort-by|id => is not sorted by (id)
      """)
  void optionsAreCheckedAgainstATableThatExists(String options, String message) {
    site.run(
            "sql",
            "-e",
            "create table t (id int, city string, ts timestamp) partitioned by spec (month(ts), bucket(4, id)) stored by iceberg")
        .expectSuccess();

    Finished run = site.load(List.of(options.split("\\|", -1)), first);

    assertThat(run.err()).contains(message);
    assertThat(run.status()).isEqualTo(2);
  }

  private List<String> select(String columns) {
    return site.run("sql", "-e", "select " + columns + " from t")
        .expectSuccess()
        .replace('\t', ' ')
        .lines()
        .toList();
  }
}
