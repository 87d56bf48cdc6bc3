package dev.partload.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.commit.folder.Staging;
import dev.partload.commit.journal.StatisticsProperties;
import dev.partload.commit.planning.CommitRequest;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitSettings;
import dev.partload.io.BadInputException;
import dev.partload.io.InputFile;
import dev.partload.io.Locations;
import dev.partload.io.SystemFailureException;
import dev.partload.io.UsageException;
import dev.partload.table.Bucketing;
import dev.partload.table.Partition;
import dev.partload.table.Statistics;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import dev.partload.target.CommitResult;
import dev.partload.target.InputSelection;
import dev.partload.target.LoadRecord;
import dev.partload.target.PartitionChange;
import dev.partload.target.WriteMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitTest {
  @TempDir(factory = InMemory.class)
  java.nio.file.Path folder;

  private CommitSite site;

  @BeforeEach
  void open() throws IOException {
    site = CommitSite.local(folder, "d string, r string");
  }

  @Test
  void onlyANewPartitionsStatisticsAreFlaggedAsAccurate() throws IOException {
    site.append(site.input("a", "d=1/r=n a1", "d=1/r=n a2", "d=2/r=s a3"));
    Partition analysed = site.partition("d=1/r=n");
    assertThat(analysed.properties())
        .containsEntry(StatisticsProperties.ACCURATE, "{\"BASIC_STATS\":\"true\"}")
        .containsEntry("totalSize", "6");
    site.catalog.alterTable(
        CommitSite.NAME, site.table().withProperties(Map.of("spark.sql.statistics.numRows", "3")));

    CommitResult result = site.append(site.input("b", "d=1/r=n b1"));

    site.assertSettledWith("d=1/r=n a1", "d=1/r=n a2", "d=2/r=s a3", "d=1/r=n b1");
    assertThat(result.partitions().get(0).total()).isEqualTo(new Statistics(3, 3, 9, 6));
    assertThat(site.partition("d=1/r=n").properties())
        .isEqualTo(Map.of("numFiles", "3", "numRows", "3", "totalSize", "9", "rawDataSize", "6"));
    assertThat(site.table().properties()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"rwxr-xr-x, rwx------", "rwxrwxr-x, rwxrwx---", "rwxrwxrwx, rwxrwxrwx"})
  void rowsOnTheirWayAreOpenOnlyToTheTablesWriters(String ofTable, String ofRows)
      throws IOException {
    site.append(site.input("a", "d=1/r=n a1"));
    java.nio.file.Path table = Locations.local(site.path(""));
    Files.setPosixFilePermissions(table, PosixFilePermissions.fromString(ofTable));
    try (Staging staging = site.commits().stage()) {
      assertThat(mode(Locations.local(staging.workFolder()))).isEqualTo(ofRows);
    }

    TrialLoad load =
        new TrialLoad(site, WriteMode.OVERWRITE, site.input("b", "d=1/r=n b1", "d=2/r=n b2"));
    Faults dying = new Faults(site, Faults.Call::isCommitPoint, Faults.DIE_AFTER);
    assertThatThrownBy(() -> dying.commit(load)).isInstanceOf(Faults.Death.class);
    try (Stream<java.nio.file.Path> all = Files.walk(table)) {
      assertThat(all.filter(path -> path.toString().matches(".*/txn/(new|old)-\\w+")).toList())
          .map(CommitTest::mode)
          .containsExactly(ofRows, ofRows);
    }

    site.commits().recover();
    assertThat(site.rows()).containsExactlyInAnyOrder("d=1/r=n b1", "d=2/r=n b2");
    assertThat(mode(table.resolve("d=2"))).isEqualTo(ofTable);
    assertThat(mode(table.resolve("d=2/r=n"))).isEqualTo(ofTable);
  }

  @Test
  void anOverwriteReplacesOnlyThePartitionsThatItWrites() throws IOException {
    site.append(site.input("a", "d=1/r=n a1", "d=1/r=s a2"));
    CommitResult result = site.overwrite(site.input("b", "d=1/r=n b1", "d=3/r=n b2"));
    site.assertSettledWith("d=1/r=n b1", "d=1/r=s a2", "d=3/r=n b2");
    assertThat(result.partitions())
        .extracting(PartitionChange::replaced)
        .containsExactly(new Statistics(1, 1, 3, 2), null);
  }

  @Test
  void aReplaceAlsoDropsMatchingPartitionsThatGetNoRow() throws IOException {
    site.append(site.input("a", "d=1/r=n a1", "d=2/r=n a2", "d=3/r=s a3"));
    TrialLoad replace =
        new TrialLoad(site, WriteMode.replace(Map.of("r", "n")), site.input("b", "d=1/r=n b1"));
    List<PartitionChange> preview = replace.preview();
    site.assertSettledWith("d=1/r=n a1", "d=2/r=n a2", "d=3/r=s a3");

    assertThat(replace.run().partitions())
        .isEqualTo(preview)
        .extracting(PartitionChange::removed)
        .containsExactly(false, true);
    site.assertSettledWith("d=1/r=n b1", "d=3/r=s a3");
    assertThat(site.names(site.path(""))).containsExactlyInAnyOrder(".partload", "d=1", "d=3");
  }

  @Test
  void anUnpartitionedOverwriteKeepsHiddenFiles() throws IOException {
    site = CommitSite.local(folder, "");
    site.append(site.input("a", "a1", "a2"));
    site.write(site.path("_notes"), "kept");
    site.write(site.path("union/000000_0"), "hive");
    site.overwrite(site.input("b", "b1"));
    site.assertSettledWith("b1");
    assertThat(site.names(site.path(""))).contains("_notes");
    assertThat(site.table().properties())
        .containsEntry("numRows", "1")
        .doesNotContainKey(StatisticsProperties.ACCURATE);
  }

  @Test
  void anAppendRefusesAnUnregisteredFolderAndAnOverwriteReplacesIt() throws IOException {
    site.append(site.input("a", "d=1/r=n a1"));
    site.write(site.path("d=2/r=n/stray"), "stray");
    InputFile input = site.input("b", "d=2/r=n b1");
    assertThatThrownBy(() -> site.append(input))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("MSCK REPAIR TABLE");
    assertThat(site.rowsOnDisk()).containsExactly("d=1/r=n a1", "d=2/r=n stray");
    site.overwrite(input);
    site.assertSettledWith("d=1/r=n a1", "d=2/r=n b1");
  }

  @Test
  void usesAPartitionsOwnLocation() throws IOException {
    site.append(site.input("a", "d=1/r=n a1"));
    register("d=2/r=n", site.root + "/else/where");
    site.append(site.input("b", "d=2/r=n b1"));
    site.overwrite(site.input("c", "d=2/r=n c1"));
    assertThat(site.rows()).containsExactly("d=1/r=n a1", "d=2/r=n c1");
    assertThat(site.rowsOnDisk()).containsExactly("d=1/r=n a1");
  }

  @Test
  void refusesLocationsThatAreSharedNestedOrOnAnotherFileSystem() throws IOException {
    site.append(site.input("a", "d=1/r=n a1"));
    register("d=same/r=n", site.path("d=1/r=n").toString());
    register("d=around/r=n", site.path("d=1").toString());
    register("d=table/r=n", site.path("").toString());
    register("d=far/r=n", "s3a://bucket/far");
    for (String day : List.of("same", "around", "table", "far")) {
      InputFile input = site.input(day, "d=" + day + "/r=n b1");
      assertThatThrownBy(() -> site.overwrite(input))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("Give ");
    }
    assertThat(site.rowsOnDisk()).containsExactly("d=1/r=n a1");
  }

  @Test
  void anOverwriteSparesAPartitionThatLiesInsideItsFolder() throws IOException {
    site.append(site.input("a", "d=1/r=n a1"));
    register("d=2/r=n", site.path("d=1/r=n/inner").toString());
    site.write(site.path("d=1/r=n/inner/file"), "kept");
    InputFile input = site.input("b", "d=1/r=n b1");
    assertThatThrownBy(() -> site.overwrite(input))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("both have files");
    assertThat(site.lines(site.path("d=1/r=n/inner/file"))).containsExactly("kept");
  }

  @Test
  void refusesATargetOnS3AtOnce() throws IOException {
    Table table = site.table().withName(CommitSite.NAME, "s3a://bucket/t");
    assertThatThrownBy(() -> TableCommits.open(site.conf, site.catalog, table, site.notes::add))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("no atomic move on s3a", "Iceberg");
  }

  @Test
  void aDryOrFailedFirstLoadLeavesNoTableAndNoFolder() throws IOException {
    new TrialLoad(site, WriteMode.APPEND, site.input("a", "d=1/r=n a1")).preview();
    InputFile longName = site.input("b", "d=" + "é".repeat(127) + "/r=n b1");
    assertThatThrownBy(() -> site.append(longName))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("256 bytes");
    assertThat(site.names(site.root)).containsExactly("in");

    TrialLoad truncated =
        new TrialLoad(site, WriteMode.APPEND, site.input("c", "d=1/r=n c1"))
            .afterTheJob(
                () -> {
                  FileStatus file = site.fs.globStatus(site.path(".hive-staging*/work/*"))[0];
                  site.write(file.getPath(), "c");
                });
    assertThatThrownBy(truncated::run)
        .isInstanceOf(SystemFailureException.class)
        .hasMessageContaining("has 1 bytes, but 3");
    assertThat(site.catalog.table(CommitSite.NAME)).isEmpty();
    assertThat(site.fs.exists(site.path(""))).isFalse();
  }

  @Test
  void stopsIfTheTableChangedWhileTheJobRan() throws IOException {
    site.append(site.input("a", "d=1/r=n a1"));
    Table table = site.table();
    Table orc =
        new Table(
            CommitSite.NAME,
            table.columns(),
            table.partitionColumns(),
            Storage.of(StorageFormat.ORC),
            Bucketing.NONE,
            table.location(),
            false,
            Map.of(),
            table.identity());
    Map<String, CommitContext.Chore> changes = new LinkedHashMap<>();
    changes.put(
        "other columns",
        () ->
            site.catalog.alterTable(
                CommitSite.NAME, table.withColumns(Column.parseList("id int"))));
    changes.put("another format", () -> site.catalog.alterTable(CommitSite.NAME, orc));
    changes.put(
        "created again",
        () -> {
          site.catalog.dropTable(CommitSite.NAME);
          site.catalog.createTable(site.table());
        });
    for (Map.Entry<String, CommitContext.Chore> change : changes.entrySet()) {
      site.catalog.alterTable(CommitSite.NAME, table);
      TrialLoad load =
          new TrialLoad(site, WriteMode.APPEND, site.input("b", "d=2/r=n b1"))
              .afterTheJob(change.getValue());
      assertThatThrownBy(load::run)
          .isInstanceOf(SystemFailureException.class)
          .hasMessageContaining(change.getKey());
    }
    assertThat(site.rowsOnDisk()).containsExactly("d=1/r=n a1");
  }

  @Test
  void twoLoadsMayAddTheSameColumn() throws IOException {
    site.append(site.input("a", "d=1/r=n a1"));
    TrialLoad other =
        new TrialLoad(site, WriteMode.APPEND, site.input("b", "d=1/r=n b1")).adding("x int");
    new TrialLoad(site, WriteMode.APPEND, site.input("c", "d=1/r=n c1"))
        .adding("x int, y int")
        .afterTheJob(other::run)
        .run();
    assertThat(Column.names(site.table().columns())).containsExactly("id", "x", "y");
  }

  @Test
  void refusesRowCountsThatDoNotAddUp() throws IOException {
    TableCommits commits = site.commits();
    try (Staging staging = commits.stage()) {
      CommitRequest request =
          new CommitRequest(
              WriteMode.APPEND,
              List.of(),
              List.of(),
              new LoadRecord(InputSelection.NONE, Map.of(), 3, 0, 1, 1));
      assertThatThrownBy(() -> commits.commit(staging, request))
          .isInstanceOf(SystemFailureException.class)
          .hasMessageContaining("3 read");
    }
  }

  @Test
  void stagesWhereHiveIsToldTo() throws IOException {
    site.conf.set(CommitSettings.STAGING_DIR, folder + "/scratch/stage");
    TrialLoad load = new TrialLoad(site, WriteMode.APPEND, site.input("a", "d=1/r=n a1"));
    load.afterTheJob(
            () ->
                assertThat(site.names(new Path(site.root, "scratch")))
                    .singleElement()
                    .asString()
                    .startsWith("stage_partload_"))
        .run();
    site.assertSettledWith("d=1/r=n a1");
  }

  private void register(String name, String location) throws IOException {
    site.catalog.addPartitions(
        site.table(),
        List.of(
            new Partition(
                CommitSite.values(name), location, CommitSite.TEXT, Bucketing.NONE, Map.of())));
  }

  private static String mode(java.nio.file.Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
