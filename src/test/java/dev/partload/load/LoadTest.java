package dev.partload.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.io.Json;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole loads under the local runner, read back by DuckDB. */
class LoadTest {
  static final List<String> NEW =
      List.of("--create", "--columns", "id int, v string, p string", "--partition", "p");

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path root) {
    site = new Site(root);
  }

  @Test
  void printsHivesStatisticsAndLeavesNoStaging() throws IOException {
    String summary =
        site.load(
                NEW,
                "--format",
                "textfile",
                site.file("in.txt", "1\t刘备\tshu\n2\t关羽\tshu\n3\t张飞\tshu\n4\t曹操\twei\n"))
            .expectSuccess();

    assertThat(summary)
        .contains(
            "Partition default.t{p=shu} stats: [numFiles=1, numRows=3, totalSize=27, rawDataSize=24]",
            "Loaded 4 rows into 2 partitions of default.t");
    assertThat(site.warehouse().resolve("t")).isDirectoryNotContaining("glob:**/.hive-staging*");
  }

  @Test
  void takesFixedDerivedAndPlainPartitionsAndAFilter() throws IOException {
    Path input =
        site.file(
            "2024-03-05/in.csv",
            "id,ts,n\n1,2023-12-31 23:59:59,07\n2,2024-01-01 00:00:00,+7\n3,2024-01-01 00:00:00,8\n");
    site.load(
            "--create",
            "--columns",
            "id int, ts timestamp, n int",
            "--partition",
            "a='web',b=year(ts),c=regexp_extract(INPUT__FILE__NAME, '([0-9-]{10})/in', 1),n",
            "--where",
            "id < 3",
            input)
        .expectSuccess();

    assertThat(site.rows())
        .containsExactly(
            "1|2023-12-31 23:59:59|web|2023|2024-03-05|7",
            "2|2024-01-01 00:00:00|web|2024|2024-03-05|7");
    assertThat(site.report().number("rowsFiltered")).isEqualTo(1);
  }

  @Test
  void appendsOverwritesAndRestates() throws IOException {
    site.load(
            "--create",
            "--partition",
            "dt,r",
            site.file("1.csv", "id,dt,r\n1,d1,n\n2,d2,n\n3,d2,s\n"))
        .expectSuccess();
    site.load(site.file("2.csv", "id,dt,r\n4,d1,n\n")).expectSuccess();
    assertThat(site.load("--overwrite", site.file("3.csv", "id,dt,r\n5,d2,s\n")).expectSuccess())
        .contains("Replaced dt=d2/r=s: 1 row in 1 file");
    assertThat(site.rows()).containsExactlyInAnyOrder("1|d1|n", "4|d1|n", "2|d2|n", "5|d2|s");

    assertThat(
            site.load("--replace", "dt='d2'", site.file("4.csv", "id,dt,r\n6,d2,n\n7,d1,n\n"))
                .err())
        .contains("line 3", "outside --replace");
    assertThat(
            site.load("--replace", "dt='d2'", site.file("5.csv", "id,dt,r\n6,d2,n\n"))
                .expectSuccess())
        .contains("Dropped dt=d2/r=s");
    assertThat(site.rows()).containsExactlyInAnyOrder("1|d1|n", "4|d1|n", "6|d2|n");
  }

  @Test
  void loadsAnUnpartitionedTableFromStandardInputOnce() throws IOException {
    List<Object> load =
        List.of(
            "load",
            "--warehouse",
            site.warehouse(),
            "--table",
            "t",
            "--create",
            "--load-id",
            "monday",
            "-");
    assertThat(Site.partload("id,v\n1,a\n", load).expectSuccess())
        .contains("Table default.t stats: [numFiles=1, numRows=1,");
    assertThat(Site.partload("id,v\n1,a\n", load).expectSuccess()).contains("Skipped");

    assertThat(site.rows()).containsExactly("1|a");
  }

  @Test
  void aWildcardPassesOverHiddenFoldersUnlessTheyAreSpelledOut() throws IOException {
    for (String folder : List.of("day", "_temporary", ".staging")) {
      site.file("_in/" + folder + "/1.csv", "id,p\n1," + folder + "\n");
    }

    site.load("--create", "--partition", "p", site.root().resolve("_in/*/*.csv")).expectSuccess();

    assertThat(site.rows()).containsExactly("1|day");
  }

  @Test
  void aHiddenFolderIsNotSpelledOutByPartOfAnotherName() throws IOException {
    for (String folder : List.of("day", "_tmp", "_late")) {
      site.file("sales_tmp/" + folder + "/1.csv", "id,p\n1," + folder + "\n");
    }

    site.load("--create", "--partition", "p", site.root().resolve("sales_tmp/{*,_late}/*.csv"))
        .expectSuccess();

    assertThat(site.rows()).containsExactlyInAnyOrder("1|day", "1|_late");
  }

  @Test
  void readsEachFileOfFoldersAndGlobsOnce() throws IOException {
    for (int n = 0; n < 30; n++) {
      site.file("in/10:30 [" + n % 3 + "]/" + n + ".csv", "id,v,p\n" + n + ",x,a\n");
    }
    for (String unfinished : List.of("_SUCCESS", ".hidden", "late.csv._COPYING_", "late.tmp")) {
      site.file("in/" + unfinished, "half a ro");
    }
    Path in = site.root().resolve("in");
    Files.createSymbolicLink(in.resolve("loop"), in);
    site.file("more/30.csv", "p,v,id\na,x,30\n");

    site.load(NEW, in, in.resolve("10:30 [0]/0.csv"), site.root().resolve("mo*/*.csv"))
        .expectSuccess();

    assertThat(site.folders()).containsExactly("p=a");
    assertThat(site.query("select count(*), count(distinct id) from t")).containsExactly("31|31");
  }

  @Test
  void quotedLinesThatLookLikeRowsAreNotCutApart() throws IOException {
    String decoys =
        IntStream.range(0, 2000).mapToObj(n -> n + ",decoy,wrong" + n + "\n").collect(joining());
    Path input =
        site.file(
            "in.csv",
            IntStream.range(0, 8)
                .mapToObj(n -> n + ",\"top\n" + decoys + "end\",a\n")
                .collect(joining()));

    site.load(
            "-D", "mapreduce.input.fileinputformat.split.maxsize=30000", NEW, "--no-header", input)
        .expectSuccess();

    assertThat(site.query("select id, length(v), p from t"))
        .isEqualTo(
            IntStream.range(0, 8).mapToObj(n -> n + "|" + (decoys.length() + 7) + "|a").toList());
  }

  @Test
  void widensAnInferredTypeForALateRow() throws IOException {
    Path input =
        site.file(
            "in.csv",
            "id,zip\n"
                + IntStream.range(0, 100_000)
                    .mapToObj(n -> n + "," + (10_000 + n) + "\n")
                    .collect(joining())
                + "100000,00501\n");

    assertThat(site.load("--create", input).expectSuccess())
        .contains("Created default.t (id bigint, zip string)");
    assertThat(site.query("select count(*), min(zip) from t")).containsExactly("100001|00501");
  }

  @Test
  void losesNoFirstRowOfWordsToTheHeader() throws IOException {
    Path input = site.file("in.csv", "Wer,Ort\nAl,Oslo\n");

    Finished unsure = site.load("--create", "--partition", "dt='x'", input);
    assertThat(unsure.status()).isEqualTo(3);
    assertThat(unsure.err()).contains("--no-header");
    site.load("--create", "--partition", "initial=substr(ort, 1, 1)", input).expectSuccess();
    assertThat(site.query("select wer, ort from t")).containsExactly("Al|Oslo");
  }

  @Test
  void addsANewColumnOnlyWhenAsked() throws IOException {
    site.load(NEW, site.file("1.csv", "id,v,p\n1,x,a\n")).expectSuccess();
    Path wider = site.file("2.csv", "id,v,note,p\n2,y,new,a\n");

    assertThat(site.load(wider).err()).contains("--new-columns");
    assertThat(site.load("--new-columns", "add", wider).expectSuccess())
        .contains("Added columns (note string)");
    assertThat(site.query("select id, note from t")).containsExactlyInAnyOrder("1|NULL", "2|new");
  }

  @Test
  void sortsEachBucketAcrossSplits() throws IOException {
    Path input =
        site.file(
            "in.csv",
            IntStream.range(0, 9000)
                .mapToObj(n -> n * 7919 % 9000 + ",v" + n % 3 + ",a\n")
                .collect(joining()));

    site.load(
            "-D",
            "mapreduce.input.fileinputformat.split.maxsize=40000",
            "-D",
            "partload.empty.bucket.files=true",
            NEW,
            "--format",
            "textfile",
            "--bucket-by",
            "v",
            "--buckets",
            "8",
            "--sort-by",
            "id desc",
            input)
        .expectSuccess();

    assertThat(site.dataFiles())
        .extracting(file -> file.getFileName().toString().substring(0, 9))
        .isEqualTo(IntStream.range(0, 8).mapToObj(n -> "00000" + n + "_0_").toList());
    int rows = 0;
    for (Path file : site.dataFiles()) {
      List<Integer> negated =
          Files.readAllLines(file).stream()
              .map(line -> -Integer.parseInt(line.substring(0, line.indexOf(1))))
              .toList();
      assertThat(negated).isSorted();
      rows += negated.size();
    }
    assertThat(rows).isEqualTo(9000);
  }

  @Test
  void aDryRunShowsThePlanAndChangesNothing() throws IOException {
    String plan =
        site.load(NEW, "--dry-run", site.file("in.csv", "id,v,p\n1,x,a\n2,y,a\n3,z,西安\n"))
            .expectSuccess();

    assertThat(plan)
        .contains(
            "Would create default.t (id int, v string) partitioned by (p string)",
            "#".repeat(40) + " 2  p=a",
            "#".repeat(20) + " ".repeat(21) + "1  p=西安");
    assertThat(site.report().list("partitions", Json.class)).hasSize(2);
    assertThat(site.warehouse()).doesNotExist();
  }

  @Test
  void aFilterThatLeavesNoRowEmptiesItsTargetOnlyWhenAllowed() throws IOException {
    site.load(NEW, site.file("1.csv", "id,v,p\n1,x,a\n2,y,b\n")).expectSuccess();
    Path late = site.file("2.csv", "id,v,p\n3,z,b\n");
    List<Object> replace = List.of("--replace", "p='a'", "--where", "p='a'", late);
    List<Object> overwrite =
        List.of(
            "--overwrite",
            "--partition",
            "p='a'",
            "--where",
            "id>9",
            site.file("3.csv", "id,v\n3,z\n"));

    assertThat(site.load(replace).err()).contains("leaves none", "--allow-empty");
    assertThat(site.load(overwrite).status()).isEqualTo(3);
    site.load("--overwrite", "--where", "id>9", late).expectSuccess();
    assertThat(site.rows()).hasSize(2);

    site.load("--allow-empty", replace).expectSuccess();
    assertThat(site.rows()).containsExactly("2|y|b");
  }

  @Test
  void anEmptyInputEmptiesAFixedPartitionOnlyWhenAllowed() throws IOException {
    site.load(NEW, site.file("1.csv", "id,v,p\n1,x,a\n2,y,b\n")).expectSuccess();
    List<Object> overwrite =
        List.of("--overwrite", "--partition", "p='a'", site.file("2.csv", "id,v\n"));

    Finished refused = site.load(overwrite);
    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.err()).contains("--allow-empty");
    assertThat(site.rows()).hasSize(2);

    site.load("--allow-empty", overwrite).expectSuccess();
    assertThat(site.report().string("status")).isEqualTo("empty");
    assertThat(site.rows()).containsExactly("2|y|b");
  }
}
