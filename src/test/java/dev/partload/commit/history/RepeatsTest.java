package dev.partload.commit.history;

import static dev.partload.target.CommitResult.Outcome.COMMITTED;
import static dev.partload.target.CommitResult.Outcome.RUN_AGAIN;
import static dev.partload.target.CommitResult.Outcome.SKIPPED;
import static dev.partload.target.LoadIdentity.Repeats.FORCE;
import static dev.partload.target.LoadIdentity.Repeats.SKIP_LOADED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.commit.CommitSite;
import dev.partload.commit.InMemory;
import dev.partload.commit.TrialLoad;
import dev.partload.io.BadInputException;
import dev.partload.io.InputFile;
import dev.partload.io.Locations;
import dev.partload.io.SystemFailureException;
import dev.partload.target.WriteMode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepeatsTest {
  private CommitSite site;
  private InputFile first;

  @BeforeEach
  void load(@TempDir(factory = InMemory.class) java.nio.file.Path folder) throws IOException {
    site = CommitSite.local(folder, "p string");
    first = site.input("a", "p=1 a1");
    append(first).id("monday").run();
  }

  @Test
  void aLoadedFileIsSkippedAlsoAfterANewDownload() throws IOException {
    assertThat(append(first).run().outcome()).isEqualTo(SKIPPED);
    assertThat(append(later(first)).run().outcome()).isEqualTo(SKIPPED);
    append(later(first), site.input("b", "p=1 b1")).id("tuesday").run();
    site.assertSettledWith("p=1 a1", "p=1 b1");
    append(first).repeats(FORCE).run();
    site.assertSettledWith("p=1 a1", "p=1 a1", "p=1 b1");
  }

  @Test
  void otherContentOrAnotherSelectionNeedsADecision() throws IOException {
    assertRefused(
        append(first).selection("where x"),
        "another --partition or --where.\nIf this is the same feed, give those options as the earlier load did.");
    InputFile sameLength = later(site.input("a", "p=1 a2"));
    assertRefused(append(sameLength), "with other content");
    assertRefused(append(sameLength).repeats(SKIP_LOADED), "with other content");
    assertRefused(append(sameLength).id("monday"), "was used for other inputs");

    append(sameLength).id("tuesday").run();
    assertThat(append(sameLength).run().outcome()).isEqualTo(SKIPPED);
    assertRefused(append(sameLength).id("monday"), "was used for other inputs");
    site.assertSettledWith("p=1 a1", "p=1 a2");
  }

  @Test
  void aLoadIdIsSkippedOnlyForTheSameInputs() throws IOException {
    InputFile second = site.input("b", "p=1 b1");
    assertThat(append(first).id("monday").run().outcome()).isEqualTo(SKIPPED);
    assertRefused(append(first, second).id("monday"), "was used for other inputs");
    append(first, second).id("tuesday").run();
    assertThat(append(first, second).id("tuesday").run().outcome()).isEqualTo(SKIPPED);
    assertRefused(append(first).id("tuesday"), "was used for other inputs");
  }

  @Test
  void anUntouchedFileIsNotRead() throws IOException {
    Files.delete(Locations.local(first.path()));
    assertThat(append(first).run().outcome()).isEqualTo(SKIPPED);
  }

  @Test
  void aSkipWhoseDataHasGoneNeedsADecision() throws IOException {
    InputFile second = site.input("b", "p=1 b1");
    site.overwrite(second);
    assertRefused(append(first), "--skip-loaded");
    assertThat(append(first).repeats(SKIP_LOADED).run().outcome()).isEqualTo(SKIPPED);
    assertRefused(append(first, second), "has since gone");
    assertThat(site.overwrite(second).outcome()).isEqualTo(COMMITTED);

    site.catalog.dropPartitions(site.table(), List.of("p=1"));
    assertRefused(append(second), "has since gone");
  }

  @Test
  void aFileThatWasEmptyMayBeFilled() throws IOException {
    InputFile empty = site.input("b");
    append(empty).run();
    assertThat(append(empty).run().outcome()).isEqualTo(SKIPPED);
    append(site.input("b", "p=1 b1")).run();
    site.assertSettledWith("p=1 a1", "p=1 b1");
  }

  @Test
  void theRulesAreAppliedAgainUnderTheLock() throws IOException {
    InputFile b = site.input("b", "p=1 b1");
    InputFile c = site.input("c", "p=1 c1");
    InputFile d = site.input("d", "p=1 d1");
    assertThat(append(b).afterTheJob(append(b)::run).run().outcome()).isEqualTo(SKIPPED);
    assertThat(append(c, d).afterTheJob(append(c)::run).run().outcome()).isEqualTo(RUN_AGAIN);
    TrialLoad sameId = append(site.input("e", "p=1 e1")).id("friday");
    assertRefused(append(d).id("friday").afterTheJob(sameId::run), "was used for other inputs");
    site.assertSettledWith("p=1 a1", "p=1 b1", "p=1 c1", "p=1 e1");
  }

  @Test
  void aDamagedOrNewerIndexStopsTheLoadInsteadOfDoublingRows() throws IOException {
    for (String text : List.of("{\"version\":1,\"lines\":1}\n", "{\"version\":2}\n")) {
      for (String shard : site.names(site.path(".partload/index"))) {
        site.write(new Path(site.path(".partload/index"), shard), text);
      }
      assertThatThrownBy(append(first)::run)
          .isInstanceOf(SystemFailureException.class)
          .hasMessageMatching("(?s).*(cut short|format version 2).*");
    }
  }

  private TrialLoad append(InputFile... inputs) {
    return new TrialLoad(site, WriteMode.APPEND, inputs);
  }

  private static InputFile later(InputFile file) {
    return new InputFile(file.path(), file.name(), file.length(), file.modified() + 60_000);
  }

  private static void assertRefused(TrialLoad load, String reason) {
    assertThatThrownBy(load::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(reason, "--force");
  }
}
