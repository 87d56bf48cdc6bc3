package dev.partload.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files that share rows with a loaded one, though neither has the other's whole text at its top.
 */
class OverlapsTest {
  private Site site;
  private Feed feed;

  @BeforeEach
  void start(@TempDir Path folder) {
    site = new Site(folder);
    feed = new Feed(site);
  }

  @ParameterizedTest
  @CsvSource({"3, 1", "30, 20", "5000, 1", "5000, 4999"})
  void anOlderCopyNeedsADecisionWhichIsRemembered(int all, int some) throws IOException {
    Path log = feed.file("app.csv", rows(0, all));
    feed.load();
    Files.move(log, log.resolveSibling("moved.csv"));
    feed.file("restored.csv", rows(0, some));

    assertThat(feed.refusal()).contains("restored.csv", "app.csv", "--duplicate-files skip");
    feed.load("--duplicate-files", "skip");
    feed.append("moved.csv", rows(all, all + 1)[0] + "\n");
    feed.load();
    feed.holds(rows(0, all + 1));
  }

  @Test
  void aShortCopyIsKnownWithoutItsOriginalAndALongOneIsNeverSkippedOnAGuess() throws IOException {
    Path log = feed.file("app.csv", rows(0, 100));
    feed.load();
    Files.delete(log);
    feed.text("short.csv", "id,v,dt\n" + String.join("\n", rows(0, 15)));
    assertThat(feed.refusal()).contains("All the rows of", "short.csv", "app.csv");
    feed.load("--duplicate-files", "skip");

    feed.file("long.csv", rows(0, 80));
    assertThat(feed.refusal("--duplicate-files", "skip"))
        .contains("long.csv", "app.csv", "--exclude");
    feed.holds(rows(0, 100));
    assertThat(feed.load("--duplicate-files", "load").number("rowsWritten")).isEqualTo(80);
  }

  @Test
  void aCopyThatEndsInMidRowOrBetweenTwoLoadsIsFound() throws IOException {
    feed.file("app.csv", rows(0, 1));
    feed.load();
    feed.file("app.csv", rows(0, 4));
    feed.load();
    feed.file("between.csv", rows(0, 2));
    feed.text("cut.csv", "id,v,dt\n0,x,d1\n1,x,d1\n2,x");

    feed.refusal();
    assertThat(feed.load("--duplicate-files", "skip").number("filesSkipped")).isEqualTo(3);
    feed.holds(rows(0, 4));
  }

  @Test
  void aFileThatOnlySharesItsFirstRowsLoads() throws IOException {
    Path first = feed.file("a.csv", rows(0, 100));
    feed.load();
    feed.file("b.csv", rows(0, 70));
    feed.append("b.csv", "7,other,d1\n");
    assertThat(feed.load().number("rowsWritten")).isEqualTo(71);
    Files.delete(first);
    feed.file("c.csv", "0,x,d1", "9,other,d1");
    feed.file("only-the-header.csv");
    assertThat(feed.load().number("rowsWritten")).isEqualTo(2);
  }

  @Test
  void linesAboveTheRowsDoNotMakeFilesAlike() throws IOException {
    for (int day = 3; day > 0; day--) {
      Path file =
          feed.text(
              day + ".csv",
              "Report\nof the day\nid,v,dt\n" + String.join("\n", rows(10 * day, 11 * day)));
      assertThat(feed.load("--skip-lines", "2").number("rowsWritten")).isEqualTo(day);
      Files.delete(file);
    }
    feed.text("old.csv", "Report\nof the day\nid,v,dt\n30,x,d1\n");
    assertThat(feed.refusal("--skip-lines", "2")).contains("old.csv", "3.csv");
  }

  @Test
  void filesWithoutAHeaderAndPipesHaveOlderCopiesToo() throws IOException {
    String line = "{\"id\":1,\"v\":\"x\",\"dt\":\"d1\"}\n";
    feed.text("a.jsonl", line + line.replace('x', 'y'));
    feed.load();
    Finished piped =
        Site.partload(
            line, "load", "--warehouse", site.warehouse(), "--table", "t", Feed.BY_DAY, "-");
    assertThat(piped.err()).contains("All the rows of standard input", "a.jsonl");
    feed.holds("1,x,d1", "1,y,d1");
  }

  @ParameterizedTest
  @CsvSource({"2, UTF-8", "200, UTF-8", "200, UTF-16LE"})
  void aNewExportWithOtherLineEndsAndAMarkNeedsADecision(int count, String charset)
      throws IOException {
    String text = Files.readString(feed.file("a.csv", rows(0, count)));
    feed.load();
    Path again = feed.folder().resolve("b.csv");
    Files.write(again, ("\ufeff" + text.replace("\n", "\r\n")).getBytes(charset));
    assertThat(feed.refusal()).contains("b.csv", "a.csv");
    feed.load("--duplicate-files", "skip");

    Files.writeString(again.resolveSibling("c.csv"), text.replace("\n", "\r\n") + "999,x,d1\r\n");
    assertThat(feed.refusal("--duplicate-files", "skip")).contains("c.csv", "--exclude");
    feed.holds(rows(0, count));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void daysThatWereJoinedAreNotTakenForGrowth(boolean isSecondLoaded) throws IOException {
    feed.file("monday.csv", rows(0, 2));
    feed.load();
    feed.file("tuesday.csv", rows(2, 40));
    if (isSecondLoaded) {
      feed.load();
    }
    feed.file("week.csv", rows(0, 50));
    assertThat(feed.refusal()).contains("week.csv", "monday.csv", "tuesday.csv");
    feed.load("--exclude", "week.csv");
    feed.holds(rows(0, 40));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "id,v,dt\n"})
  void allPiecesOfAFileThatWasSplitAreSkipped(String header) throws IOException {
    Path whole = feed.file("all.csv", rows(0, 30));
    feed.load();
    Files.delete(whole);
    feed.file("xaa", rows(0, 10));
    feed.text("xab", header + String.join("\n", rows(10, 20)) + "\n");
    feed.text("xac", header + String.join("\n", rows(20, 30)) + "\n");
    feed.file("z.csv", rows(30, 31));

    assertThat(feed.refusal()).contains("xaa", "all.csv");
    assertThat(feed.load("--duplicate-files", "skip").number("filesSkipped")).isEqualTo(3);
    feed.load();
    feed.holds(rows(0, 31));
  }

  @Test
  void aCorrectionMayNotBringAnotherFilesRowsUnlessTheyGo() throws IOException {
    feed.file("a.csv", rows(0, 2));
    feed.file("b.csv", rows(2, 4));
    feed.load();
    feed.file("b.csv", rows(0, 2));
    assertThat(feed.refusal("--restate")).contains("b.csv", "a.csv");
    feed.file("a.csv", rows(2, 3));
    feed.load("--restate");
    feed.holds(rows(0, 3));
  }

  @Test
  void membersOfArchivesGrowAndHaveOlderCopies() throws IOException {
    zip("day.zip", rows(0, 20));
    feed.load();
    zip("day.zip", rows(0, 40));
    assertThat(feed.load().number("rowsWritten")).isEqualTo(20);
    zip("backup.zip", rows(0, 30));
    assertThat(feed.refusal()).contains("backup.zip!/a.csv", "day.zip!/a.csv");
    feed.load("--duplicate-files", "skip");
    feed.file("unpacked/a.csv", rows(0, 40));
    feed.refusal();
    feed.holds(rows(0, 40));
  }

  @Test
  void aFolderThatIsRestoredFromABackupLosesAndDoublesNothing() throws IOException {
    Path log = feed.file("app.csv", rows(0, 2));
    feed.load();
    feed.file("app.csv", rows(0, 4));
    feed.load();
    feed.file("app.csv", rows(0, 2));
    assertThat(feed.load().string("status")).isEqualTo("skipped");
    feed.append("app.csv", "9,x,d1\n");
    feed.refusal();
    feed.refusal("--load-id", "new");
    feed.load("--restate", "--load-id", "fix");
    feed.holds("0,x,d1", "1,x,d1", "9,x,d1");
    site.run("undo", "--table", "t", "fix").expectSuccess();
    Feed.touch(log);
    feed.refusal();
    feed.file("app.csv", rows(0, 5));
    feed.load();
    feed.holds(rows(0, 5));
  }

  @Test
  void aLogMayRepeatItsOwnFirstRow() throws IOException {
    feed.file("app.csv", "1,x,d1");
    feed.load();
    feed.append("app.csv", "1,x,d1\n");
    feed.load();
    feed.holds("1,x,d1", "1,x,d1");
  }

  @Test
  void anOlderCopyLoadsOnceTheRowsHaveGone() throws IOException {
    Path file = feed.file("a.csv", rows(0, 3));
    feed.load();
    feed.sql("alter table t drop partition (dt = 'd1')");
    Files.delete(file);
    feed.file("b.csv", rows(0, 2));
    feed.load();
    feed.holds(rows(0, 2));
  }

  private void zip(String name, String... rows) throws IOException {
    Path archive = feed.text(name, "");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(archive))) {
      out.putNextEntry(new ZipEntry("a.csv"));
      out.write(("id,v,dt\n" + String.join("\n", rows) + "\n").getBytes(StandardCharsets.UTF_8));
    }
    Feed.touch(archive);
  }

  private static String[] rows(int from, int to) {
    return IntStream.range(from, to).mapToObj(id -> id + ",x,d1").toArray(String[]::new);
  }
}
