package dev.partload.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.commit.Faults.Call;
import dev.partload.commit.folder.HeldLock;
import dev.partload.commit.folder.Staging;
import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.folder.TableLock;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitSettings;
import dev.partload.commit.store.PathText;
import dev.partload.io.BadInputException;
import dev.partload.io.InputFile;
import dev.partload.io.SystemFailureException;
import dev.partload.io.UnfinishedCommitException;
import dev.partload.io.UsageException;
import dev.partload.target.WriteMode;
import dev.partload.target.log.Receipt;
import dev.partload.target.log.TableStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults that last, and the single cases that have bitten users of other tools. */
class RecoveryTest {
  @TempDir(factory = InMemory.class)
  java.nio.file.Path folder;

  private CommitSite site;
  private TrialLoad overwrite;

  @BeforeEach
  void load() throws IOException {
    site = CommitSite.local(folder, "p string");
    site.append(site.input("a", "p=1 a1", "p=2 a2"));
    overwrite = new TrialLoad(site, WriteMode.OVERWRITE, site.input("b", "p=1 b1", "p=2 b2"));
  }

  @Test
  void anOverwriteWhoseStatisticsCallTimesOutHoldsTheNewRows() throws IOException {
    int[] alters = {0};
    Faults faults =
        new Faults(
            site,
            call -> call.method().equals("alterPartitions") && ++alters[0] > 1,
            Faults.FAIL_AFTER);
    assertThatThrownBy(() -> faults.commit(overwrite))
        .isInstanceOf(UnfinishedCommitException.class)
        .hasMessageContaining("partload recover --table default.t");
    assertThat(site.rows()).containsExactly("p=1 b1", "p=2 b2");

    Receipt unfinished = site.commits().status().unfinished();
    assertThat(site.commits().finish().settled())
        .isEqualTo(unfinished)
        .extracting(Receipt::operation)
        .isEqualTo("overwrite");
    assertThat(site.commits().status().recent()).hasSize(2).startsWith(unfinished);
    site.assertSettledWith("p=1 b1", "p=2 b2");
  }

  @Test
  void aCommitPointThatKeepsFailingChangesNothing() throws IOException {
    assertThatThrownBy(() -> new Faults(site, Call::isCommitPoint, Faults.FAIL).commit(overwrite))
        .isInstanceOf(SystemFailureException.class)
        .hasMessageContaining("Nothing was changed");
    site.assertSettledWith("p=1 a1", "p=2 a2");
  }

  @Test
  void aLoadThatCannotFinishBlocksOthersUntilItIsAbandoned() throws IOException {
    Predicate<Call> overQuota =
        call -> call.movesTo("/t/p=2") && call.paths().get(0).contains("/new-");
    TrialLoad other = new TrialLoad(site, WriteMode.APPEND, site.input("c", "p=3 c1"));
    other.afterTheJob(
        () ->
            assertThatThrownBy(() -> new Faults(site, overQuota, Faults.FAIL).commit(overwrite))
                .isInstanceOf(UnfinishedCommitException.class));
    TableCommits limited = new Faults(site, overQuota, Faults.FAIL).arm().commits();
    assertThatThrownBy(() -> other.run(limited))
        .isInstanceOf(SystemFailureException.class)
        .hasMessageContaining("could not be finished");
    assertThatThrownBy(limited::recover).isInstanceOf(UnfinishedCommitException.class);

    assertThat(limited.abandon().settled().partial()).isTrue();
    site.assertSettledWith("p=1 b1", "p=2 a2");
  }

  @Test
  void aNewPartitionIsNotFlaggedIfAnotherEngineWroteIntoIt() throws IOException {
    TrialLoad append = new TrialLoad(site, WriteMode.APPEND, site.input("c", "p=3 c1"));
    new Faults(
            site,
            call -> call.movesTo("/t/p=3"),
            effect -> {
              effect.apply();
              site.write(site.path("p=3/000000_0"), "hive");
              return null;
            })
        .commit(append);
    site.assertSettledWith("p=1 a1", "p=2 a2", "p=3 c1", "p=3 hive");
  }

  @Test
  void aFolderThatIsMadeAgainInMidOverwriteIsReplacedToo() throws IOException {
    int[] moves = {0};
    new Faults(
            site,
            call -> call.movesTo("0_p=1") && moves[0]++ == 0,
            effect -> {
              effect.apply();
              return site.fs.mkdirs(site.path("p=1"));
            })
        .commit(overwrite);
    site.assertSettledWith("p=1 b1", "p=2 b2");
  }

  @Test
  void anotherTablesUnfinishedLoadIsNotFinishedIntoThisOne() throws IOException {
    assertThatThrownBy(
            () -> new Faults(site, Call::isCommitPoint, Faults.DIE_AFTER).commit(overwrite))
        .isInstanceOf(Faults.Death.class);
    site.catalog.dropTable(CommitSite.NAME);
    assertThatThrownBy(overwrite::run)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("unfinished load");
    site.catalog.createTable(site.table());
    assertThatThrownBy(site.commits()::recover)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("--abandon");
    site.commits().abandon();
    assertThat(site.rowsOnDisk()).containsExactly("p=1 a1", "p=2 a2");
  }

  @Test
  void cleanUpTakesOnlyADeadLoadsStaging() throws IOException {
    site.write(site.path(".hive-staging_hive_2024-03-05_10-00-00_000_1-1/-ext-10000/0"), "hive");
    site.write(site.path(".hive-staging_partload_dead/work/0"), "dead");
    try (Staging live = site.commits().stage()) {
      assertThat(site.commits().status().staging())
          .extracting(TableStatus.Worker::alive)
          .containsExactlyInAnyOrder(true, false);
      assertThat(site.commits().finish().removedStaging())
          .containsExactly(site.path(".hive-staging_partload_dead").toString());
      assertThat(site.names(site.path("")))
          .filteredOn(name -> name.startsWith(".hive-staging"))
          .hasSize(2);
      assertThat(site.fs.exists(live.workFolder())).isTrue();
    }
  }

  @Test
  void aLoadThatIsTakenForDeadFailsAndPublishesNothing() throws IOException {
    site.useHeartbeats();
    site.conf.set(CommitSettings.STAGING_TIMEOUT, "0s");
    site.conf.set(CommitSettings.LOCK_TIMEOUT, "0s");
    Faults faults =
        new Faults(
            site,
            Call::isCommitPoint,
            effect -> {
              site.commits().recover();
              return effect.apply();
            });
    assertThatThrownBy(() -> faults.commit(overwrite))
        .isInstanceOf(SystemFailureException.class)
        .hasMessageContaining("taken for dead");
    site.assertSettledWith("p=1 a1", "p=2 a2");
  }

  @Test
  void aWaiterNamesTheLiveHolderAndGivesUpInTheEnd() throws IOException {
    site.conf.set(CommitSettings.LOCK_WAIT, "0s");
    CommitContext backend = site.backend();
    try (HeldLock held =
        new TableLock(backend).take(TableFolder.of(backend.store(), site.table()))) {
      TableStatus.Worker holder = site.commits().status().holder();
      assertThat(holder).isEqualTo(new TableStatus.Worker(PathText.name(held.folder()), true));
      assertThatThrownBy(overwrite::run)
          .isInstanceOf(SystemFailureException.class)
          .hasMessageContaining(holder.name());
    }
  }

  /** A link stands in for the file system's answer to the probe. */
  @Test
  void northAndNorthAreRefusedWhereTheFileSystemFoldsCase() throws IOException {
    site.append(site.input("c", "p=north c1"));
    java.nio.file.Path probe = folder.resolve("warehouse/t/.PARTLOAD");
    if (!Files.exists(probe)) {
      site.append(site.input("d", "p=south d1", "p=South d2"));
      Files.createSymbolicLink(probe, folder.resolve("warehouse/t/.partload"));
    }
    List<String> before = site.rows();
    for (InputFile input :
        List.of(site.input("e", "p=North e1"), site.input("f", "p=west f1", "p=WEST f2"))) {
      assertThatThrownBy(() -> site.overwrite(input))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("ignores case");
    }
    site.assertSettledWith(before);
  }

  @Test
  void everyFolderIsSyncedBeforeTheMoveThatReliesOnIt() throws IOException {
    Faults faults = Faults.none(site);
    faults.commit(new TrialLoad(site, WriteMode.APPEND, site.input("c", "p=1 c1", "p=3 c2")));
    List<Call> calls = faults.calls();
    int commitPoint = calls.stream().filter(Call::isCommitPoint).findFirst().orElseThrow().number();
    int retirement =
        calls.stream().filter(call -> call.movesTo("/discard/")).findFirst().orElseThrow().number();
    int firstArrival =
        calls.stream().filter(call -> call.movesTo("/t/p=")).findFirst().orElseThrow().number();
    for (Call call : calls) {
      String target = call.paths().isEmpty() ? "" : call.paths().get(call.paths().size() - 1);
      boolean makesAnEntry =
          List.of("move", "write", "makeFolder", "makeSuccessor").contains(call.method());
      if (makesAnEntry
          && !target.matches(
              ".*/(baton/[^/]*|discard/.*|ready-1|index-..-replaced|.*\\.discarded)")) {
        int deadline =
            call.number() < commitPoint
                ? commitPoint
                : call.number() == commitPoint
                    ? firstArrival
                    : call.number() < retirement ? retirement : calls.size();
        assertThat(calls.subList(call.number(), deadline))
            .as("after " + call)
            .anyMatch(
                later ->
                    later.method().equals("sync")
                        && later.paths().contains(PathText.parent(target)));
      }
    }
  }
}
