package dev.partload.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A delivery is known by its text, wherever its file goes. */
class DeliveriesTest {
  private Site site;
  private Feed feed;

  @BeforeEach
  void start(@TempDir Path folder) {
    site = new Site(folder);
    feed = new Feed(site);
  }

  @Test
  void aFileThatIsMovedLinkedAndCompressedIsSkipped() throws IOException {
    Path file = feed.file("a.csv", "1,x,d1");
    feed.load();
    file = Files.move(file, Files.createDirectory(feed.folder().resolve("done")).resolve("b.csv"));
    assertThat(feed.load().number("filesSkipped")).isEqualTo(1);
    Files.createLink(feed.folder().resolve("latest.csv"), file);
    assertThat(feed.load().number("filesSkipped")).isEqualTo(2);
    gzip(file.resolveSibling("b.csv.gz"), Files.readAllBytes(file));
    Files.delete(file);
    assertThat(feed.load().string("status")).isEqualTo("skipped");
    feed.holds("1,x,d1");
  }

  @Test
  void aMoveIsRecordedOnce() throws IOException {
    Path file = feed.file("a.csv", "1,x,d1");
    feed.load();
    Files.move(file, file.resolveSibling("b.csv"));
    feed.load();
    String before = site.run("status", "--table", "t").expectSuccess();
    feed.load();
    assertThat(site.run("status", "--table", "t").expectSuccess()).isEqualTo(before);
  }

  @Test
  void aCopyNeedsADecisionWhichIsRemembered() throws IOException {
    feed.file("a.csv", "1,x,d1");
    feed.load();
    feed.file("b.csv", "1,x,d1");
    assertThat(feed.refusal()).contains("a.csv", "b.csv", "--duplicate-files skip");
    feed.load("--duplicate-files", "skip");
    feed.load();
    feed.file("c.csv", "1,x,d1");
    feed.load("--duplicate-files", "load");
    feed.load();
    feed.holds("1,x,d1", "1,x,d1");
    // The skipped copy brought no rows, so its path has none to answer for.
    feed.file("b.csv", "2,y,d1");
    feed.load();
    feed.holds("1,x,d1", "1,x,d1", "2,y,d1");
  }

  @Test
  void twinsInOneLoadNeedADecisionUnlessTheyHaveNoRows() throws IOException {
    Path file = feed.file("a.csv", "1,x,d1");
    gzip(file.resolveSibling("a.csv.gz"), Files.readAllBytes(file));
    feed.file("longer.csv", "1,x,d1", "2,y,d1");
    feed.file("empty1.csv");
    feed.file("empty2.csv");
    assertThat(feed.refusal("--dry-run")).contains("a.csv", "longer.csv", "--duplicate-files");
    feed.refusal();
    assertThat(feed.load("--duplicate-files", "skip").number("filesSkipped")).isEqualTo(2);
    feed.file("empty1.csv", "3,z,d1");
    feed.load();
    feed.holds("1,x,d1", "2,y,d1", "3,z,d1");
  }

  @Test
  void aTextLoadsAgainWhereItsRowsDiffer() throws IOException {
    Path snapshot = feed.text("snapshot.csv", "id,v\n1,x\n");
    for (String day : List.of("d1", "d2", "d1")) {
      site.load("--create", "--partition", "dt='" + day + "'", snapshot).expectSuccess();
    }
    Object[] byName = {"--partition", "dt=regexp_extract(INPUT__FILE__NAME, '(d[0-9])[.]csv', 1)"};
    Path third = feed.text("d3.csv", "id,v\n1,x\n");
    site.load(List.of(byName), third, feed.text("d4.csv", "id,v\n1,x\n")).expectSuccess();
    Files.delete(third);
    site.load(List.of(byName), feed.text("done/d3.csv", "id,v\n1,x\n")).expectSuccess();
    feed.holds("1,x,d1", "1,x,d2", "1,x,d3", "1,x,d4");
  }

  @Test
  void aLogThatGrowsAndIsRotatedGivesEachRowOnce() throws IOException {
    Path log = feed.file("app.csv", "1,x,d1");
    feed.load();
    feed.append("app.csv", "2,x,d1\n");
    Files.move(log, log.resolveSibling("app.csv.1"));
    feed.file("app.csv", "3,x,d2");
    assertThat(feed.load().number("filesGrown")).isEqualTo(1);
    gzip(log.resolveSibling("app.csv.2.gz"), Files.readAllBytes(log.resolveSibling("app.csv.1")));
    Files.setLastModifiedTime(
        log.resolveSibling("app.csv.2.gz"),
        Files.getLastModifiedTime(log.resolveSibling("app.csv.1")));
    Files.delete(log.resolveSibling("app.csv.1"));
    Files.move(log, log.resolveSibling("app.csv.1"));
    feed.load();
    feed.file("app.csv", "4,x,d2");
    feed.load();
    feed.append("app.csv", "five,x,d2\n");
    assertThat(feed.refusal()).contains("app.csv, line 3");
    feed.holds("1,x,d1", "2,x,d1", "3,x,d2", "4,x,d2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "GB18030"})
  void aFileThatIsCutAnywhereEndsWithItsRows(String encoding) throws IOException {
    String text = "id,v,dt\r\n1,上,d1\r\n22,\"a\r\nb\",d12\r\n333,ü,d1\r\n";
    Files.createDirectory(feed.folder());
    Files.write(feed.folder().resolve("other.csv"), "id,v,dt\n0,x,d1\n".getBytes(encoding));
    for (String end : List.of("1,上,d", "上,d1", "上,d1\r", "\r\n2", "b\",d1", "d12", "ü,d1\r\n")) {
      byte[] bytes =
          text.substring(0, text.indexOf(end) + end.length()).getBytes(Charset.forName(encoding));
      gzip(feed.folder().resolve("a.csv.gz"), bytes);
      feed.load("--encoding", encoding, "--max-rejects", "1");
    }
    assertThat(feed.sql("select id, dt from t").lines())
        .containsExactlyInAnyOrder("0\td1", "1\td1", "22\td12", "333\td1");
    assertThat(feed.sql("show partitions t").lines()).containsExactly("dt=d1", "dt=d12");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLogGoesOnFromTheCopyThatOverwroteItsRows(boolean loadsBetween) throws IOException {
    feed.file("app.csv", "1,x,d1");
    feed.load();
    Path log = feed.append("app.csv", "2,x,d1\n");
    Path copy = site.file("snapshot.csv", Files.readString(log));
    site.load(Feed.BY_DAY, "--overwrite", copy).expectSuccess();
    if (loadsBetween) {
      assertThat(feed.load().string("status")).isEqualTo("skipped");
    }
    for (String row : List.of("3,x,d1\n", "4,x,d1\n")) {
      feed.append("app.csv", row);
      feed.load();
    }
    feed.holds("1,x,d1", "2,x,d1", "3,x,d1", "4,x,d1");
  }

  @Test
  void twoFilesThatGoOnFromOneTextNeedADecision() throws IOException {
    feed.file("app.csv", "1,x,d1");
    feed.load();
    feed.append("app.csv", "2,x,d1\n3,x,d1\n");
    feed.file("a-copy.csv", "1,x,d1", "2,x,d1", "4,x,d1");
    assertThat(feed.refusal()).contains("a-copy.csv begins with", "--exclude");
    feed.file("a-copy.csv", "1,x,d1", "2,x,d1");
    feed.load("--duplicate-files", "skip");
    feed.holds("1,x,d1", "2,x,d1", "3,x,d1");
  }

  @Test
  void jsonLinesGrowToo() throws IOException {
    feed.text("a.jsonl", "{\"id\":1,\"v\":\"x\",\"dt\":\"d1\"}");
    feed.load();
    feed.append("a.jsonl", "\n{\"id\":2,\"v\":");
    feed.load("--max-rejects", "1");
    feed.append("a.jsonl", "\"y\",\"dt\":\"d1\"}\n");
    feed.load();
    feed.holds("1,x,d1", "2,y,d1");
  }

  @Test
  void aCompactedFileIsStillLoadedAndCanBeRestatedUntilAnUpsert() throws IOException {
    feed.file("a.csv", "1,x,d1");
    feed.load();
    feed.file("b.csv", "2,x,d1");
    feed.load();
    site.run("compact", "--table", "t").expectSuccess();
    assertThat(feed.load().string("status")).isEqualTo("skipped");
    feed.append("a.csv", "3,x,d1\n");
    feed.load();
    feed.file("b.csv", "2,y,d1");
    feed.load("--restate");
    feed.file("c.csv", "3,y,d1");
    feed.load("--upsert", "id");
    feed.file("b.csv", "2,z,d1");
    assertThat(feed.refusal("--restate")).contains("b.csv cannot be restated exactly", "upsert");
    feed.holds("1,x,d1", "2,y,d1", "3,y,d1");
  }

  @Test
  void aCutRowThatWasFilteredOutTakesNoOtherWithIt() throws IOException {
    feed.text("a.csv", "id,v,dt\n1,x,d1\n2,x,d");
    feed.load("--where", "dt = 'd1'");
    feed.append("a.csv", "1\n");
    assertThat(feed.load("--where", "dt = 'd1'").number("rowsRemoved")).isZero();
    feed.holds("1,x,d1", "2,x,d1");
  }

  @Test
  void aRowThatMerelyBeginsLikeAnotherIsNoGrowth() throws IOException {
    feed.text("monday/a.csv", "id,v,dt\n1,x,d1");
    feed.load();
    feed.text("tuesday/a.csv", "id,v,dt\n1,x,d12");
    feed.load();
    feed.holds("1,x,d1", "1,x,d12");
  }

  @ParameterizedTest
  @ValueSource(strings = {"skip", "load"})
  void aLoneCutRowThatGoesOnUnderAnotherNameNeedsADecision(String answer) throws IOException {
    Path first = feed.text("a.csv", "id,v,dt\n1,x,d1");
    feed.load();
    Files.move(first, first.resolveSibling("b.csv"));
    feed.append("b.csv", "2\n2,x,d1\n");

    assertThat(feed.refusal()).contains("a.csv", "b.csv", "--duplicate-files skip");
    feed.load("--duplicate-files", answer);
    feed.load();
    feed.holds((answer.equals("load") ? "1,x,d1 1,x,d12 2,x,d1" : "1,x,d12 2,x,d1").split(" "));
  }

  @Test
  void aLogThatIsRotatedWhileItIsIdleNeedsNoDecision() throws IOException {
    Path log = feed.file("app.csv", "1,x,d1");
    feed.load();
    for (int day = 1; day <= 4; day++) {
      for (int old = day - 1; old > 0; old--) {
        Files.move(
            log.resolveSibling("app.csv." + old), log.resolveSibling("app.csv." + (old + 1)));
      }
      Files.move(log, log.resolveSibling("app.csv.1"));
      feed.file("app.csv");
      feed.load();
      feed.load();
      if (day % 2 == 1) {
        feed.append("app.csv", day + ",y,d1\n");
        feed.load();
      }
    }
    feed.holds("1,x,d1", "1,y,d1", "3,y,d1");
  }

  @Test
  void aLogThatIsCopiedAndTruncatedGivesEachRowOnce() throws IOException {
    feed.file("app.csv", "1,x,d1");
    feed.load();
    feed.file("app.csv.1", "1,x,d1", "2,x,d1");
    feed.text("app.csv", "");
    feed.load();
    feed.file("app.csv", "3,x,d1");
    feed.load();
    Files.move(feed.folder().resolve("app.csv.1"), feed.folder().resolve("app.csv.2"));
    feed.file("app.csv.1", "3,x,d1");
    feed.file("app.csv", "4,x,d1");
    feed.load("--duplicate-files", "skip");
    feed.holds("1,x,d1", "2,x,d1", "3,x,d1", "4,x,d1");
  }

  @Test
  void aDailyFileWithANewIdIsNeitherDroppedNorDoubledInSilence() throws IOException {
    feed.file("export.csv", "1,x,d1", "2,x,d1");
    feed.load("--load-id", "1");
    feed.file("export.csv", "1,x,d1", "2,x,d1");
    assertThat(feed.load("--load-id", "1").string("status")).isEqualTo("skipped");
    feed.file("export.csv", "3,x,d1");
    feed.load("--load-id", "2");

    feed.file("export.csv", "1,x,d1");
    assertThat(feed.refusal("--load-id", "3")).contains("All the rows of");
    feed.file("export.csv", "1,x,d1", "2,x,d1", "4,x,d1");
    assertThat(feed.refusal("--load-id", "3")).contains("begins with all the text");
    feed.file("export.csv", "1,x,d1", "2,x,d1");
    assertThat(feed.refusal("--load-id", "3")).contains("new --load-id", "--duplicate-files");
    feed.load("--load-id", "3", "--duplicate-files", "skip");
    assertThat(feed.load("--load-id", "4").string("status")).isEqualTo("skipped");

    feed.file("export.csv", "3,x,d1");
    feed.refusal("--load-id", "5");
    for (int run = 0; run < 2; run++) {
      feed.load("--load-id", "5", "--duplicate-files", "load");
    }
    feed.file("export.csv", "5,x,d1");
    feed.load("--restate");
    feed.holds("1,x,d1", "2,x,d1", "3,x,d1", "5,x,d1");
  }

  @Test
  void anUndoForgetsHowItsLoadWasSpelledUnlessALaterOneWasReadSo() throws IOException {
    site.load(
            "--create",
            "--columns",
            "id int, day date",
            "--load-id",
            "a",
            feed.text("a.csv", "id,day\n1,25/12/2024\n"))
        .expectSuccess();
    site.load("--load-id", "b", feed.text("b.csv", "id,day\n2,01/02/2024\n")).expectSuccess();
    site.run("undo", "--table", "t", "a").expectSuccess();
    assertThat(feed.sql("show tblproperties t")).contains("date.orders");
    site.run("undo", "--table", "t", "b").expectSuccess();
    assertThat(feed.sql("show tblproperties t")).doesNotContain("date.orders").contains("headings");

    site.load(feed.text("c.csv", "id,day\n3,2024-03-04\n")).expectSuccess();
    for (String day : List.of("25/12/2024", "12/25/2024")) {
      site.load("--load-id", "d", feed.text("d.csv", "id,day\n4," + day + "\n")).expectSuccess();
      feed.holds("3,2024-03-04", "4,2024-12-25");
      site.run("undo", "--table", "t", "d").expectSuccess();
      assertThat(feed.sql("show tblproperties t"))
          .doesNotContain("date.orders")
          .contains("feed.header");
    }
  }

  @Test
  void aCorrectionIsNeverTakenForANewFileOrForGrowth() throws IOException {
    Path file = feed.file("a.csv", "1,x,d1");
    feed.load();
    feed.append("a.csv", "2,x,d1\n");
    feed.load();
    FileTime time = Files.getLastModifiedTime(file);
    Files.move(file, file.resolveSibling("a.csv.bak"));
    Files.setLastModifiedTime(feed.file("a.csv", "1,x,d1", "2,y,d1"), time);
    assertThat(feed.refusal()).contains("a.csv was loaded before with other content", "--restate");
    feed.load("--restate");
    feed.load();
    feed.holds("1,x,d1", "2,y,d1");
  }

  @Test
  void theRuleForGoneDataHoldsForEachFile() throws IOException {
    feed.file("a.csv", "1,x,d1", "2,x,d2");
    feed.file("b.csv", "3,x,d1");
    feed.load();
    feed.sql("alter table t drop partition (dt = 'd1')");
    assertThat(feed.refusal()).contains("b.csv", "--skip-loaded").doesNotContain("a.csv");
    feed.load("--skip-loaded");
    feed.file("c.csv", "4,x,d2");
    assertThat(feed.load().number("filesGone")).isEqualTo(1);
  }

  @Test
  void standardInputIsKnownByItsText() {
    assertThat(pipe("1,x,d1\n").status()).isZero();
    assertThat(pipe("1,x,d1\n").out()).contains("Skipped");
    assertThat(pipe("1,x,d1\n2,x,d1\n").out()).contains("Loaded 1 row");
    assertThat(pipe("1,x,d1\n2,x,d1\n", "--load-id", "a").err()).contains("--duplicate-files");
    assertThat(pipe("3,x,d1\n", "--load-id", "b").status()).isZero();
    assertThat(pipe("3,x,d1\n", "--load-id", "b").out()).contains("Skipped");
    assertThat(pipe("3,y,d1\n", "--load-id", "b").err()).contains("was used for other inputs");
    assertThat(pipe("3,y,d1\n", "--load-id", "b", "--restate").status()).isZero();
    feed.holds("1,x,d1", "2,x,d1", "3,y,d1");
  }

  @Test
  void whatIsNotReadyIsLeftAndCounted() throws IOException {
    int id = 0;
    for (String name :
        List.of("a/1.csv", "a/deep/2.csv", "a/3.csv.PART", "a/x.log", "a/old/4.csv", "b/5.csv")) {
      feed.file(name, id++ + ",x,d1");
    }
    feed.text("a/1.csv.sha256", "0123  1.csv\n");
    feed.text("a/MD5SUMS", "0123  1.csv\n");
    site.file("in/a/young.csv", "id,v,dt\n9,x,d1\n");
    Object[] options = {
      "--exclude", "*.log", "--exclude", "a/o?d", "--min-age", "1h", "--ready-marker", "READY"
    };
    assertThat(feed.refusal(options)).contains("3 files left for want of the --ready-marker");
    feed.text("a/READY", "done\n");
    assertThat(new String(feed.load(options).object("filesLeft").toLine(), UTF_8))
        .isEqualTo(
            "{\"inTransit\":1,\"sidecars\":2,\"excluded\":2,\"tooYoung\":1,\"notReady\":1}\n");
    feed.holds("0,x,d1", "1,x,d1");
    assertThat(site.load("--min-age", "soon", feed.folder()).status()).isEqualTo(2);
    assertThat(site.load("--exclude", "[", feed.folder()).status()).isEqualTo(2);
  }

  private Finished pipe(String rows, String... options) {
    return Site.partload(
        "id,v,dt\n" + rows,
        "load",
        "--warehouse",
        site.warehouse(),
        "--table",
        "t",
        Feed.BY_DAY,
        List.of(options),
        "-");
  }

  private static void gzip(Path file, byte[] bytes) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(bytes);
    }
    Feed.touch(file);
  }
}
