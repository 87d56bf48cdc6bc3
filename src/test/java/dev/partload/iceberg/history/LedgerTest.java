package dev.partload.iceberg.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.io.s3.QuirkyStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StatisticsFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private static final int COMMITS = 300;

  private final FileIO io = new InMemoryFileIO();

  @Test
  void keepsEveryLineInOrderInAFewFilesAndRewritesEachSeldom() throws IOException {
    TableMetadata table = newTable();
    Random random = new Random(1);
    Map<String, List<Integer>> expected = new HashMap<>();
    long added = 0;
    long written = 0;
    for (int commit = 1; commit <= COMMITS; commit++) {
      List<Segment.Line> lines = new ArrayList<>();
      for (int count = commit == 7 ? 2000 : 1 + random.nextInt(20); count > 0; count--) {
        byte[] value = new byte[300];
        random.nextBytes(value);
        Segment.Line line = new Segment.Line("é\n" + random.nextInt(1500), commit, value);
        lines.add(line);
        added += line.size();
        expected.computeIfAbsent(line.key(), key -> new ArrayList<>()).add(commit);
      }
      String location = Ledger.folderOf(table) + "/" + commit;
      Ledger before = Ledger.of(table, io);
      Ledger after = before.with(lines, location);
      table = after.enteredIn(TableMetadata.buildFrom(table).discardChanges().build());
      before.locations().stream()
          .filter(old -> !after.locations().contains(old))
          .forEach(io::deleteFile);
      written += io.newInputFile(location).getLength();

      assertThat(table.statisticsFiles().stream().map(StatisticsFile::path))
          .containsExactlyInAnyOrderElementsOf(after.locations())
          .hasSizeLessThan(8);
      assertThat(table.partitionStatisticsFiles().stream().map(file -> file.path()))
          .containsExactlyInAnyOrderElementsOf(after.locations());
    }

    assertThat(written).isLessThan(8 * added);
    Ledger ledger = Ledger.of(table, io);
    for (Map.Entry<String, List<Integer>> key : expected.entrySet()) {
      assertThat(ledger.get(key.getKey()).stream().map(Segment.Line::commit).toList())
          .isEqualTo(key.getValue());
    }
    assertThat(ledger.get("")).isEmpty();
  }

  @Test
  void aTableWithAnothersPropertiesHasNoLedger() throws IOException {
    TableMetadata table = newTable();
    table =
        Ledger.of(table, io)
            .with(List.of(new Segment.Line("a", 1, new byte[0])), Ledger.folderOf(table) + "/1")
            .enteredIn(table);

    assertThat(Ledger.of(table, io).commits()).isEqualTo(1);
    assertThat(Ledger.of(newTable().replaceProperties(table.properties()), io).commits()).isZero();
  }

  @Test
  void isFoundInItsFolderIfItIsNotListedAsStatistics() throws IOException {
    TableMetadata table =
        newTable().replaceProperties(Map.of("partload.ledger.as-statistics", "false"));
    table =
        Ledger.of(table, io)
            .with(List.of(new Segment.Line("a", 1, new byte[0])), Ledger.folderOf(table) + "/1")
            .enteredIn(table);

    assertThat(table.statisticsFiles()).isEmpty();
    assertThat(table.partitionStatisticsFiles()).isEmpty();
    assertThat(Ledger.of(table, io).get("a")).hasSize(1);
  }

  @Test
  void aFileThatGoesOnceItIsOpenIsLostLikeOneThatWentBefore() throws IOException {
    try (QuirkyStore store = new QuirkyStore()) {
      FileIO onS3 = new HadoopFileIO(store.conf());
      Ledger ledger =
          Ledger.of(newTable(), onS3)
              .with(List.of(new Segment.Line("a", 1, new byte[0])), store.uri("1"));
      assertThat(ledger.get("")).isEmpty();
      store.losesObjectsAtTheNextGet();

      assertThatThrownBy(() -> ledger.get("a")).isInstanceOf(LostLedgerException.class);
    }
  }

  private static TableMetadata newTable() {
    return TableMetadata.newTableMetadata(
        new Schema(Types.NestedField.optional(1, "id", Types.IntegerType.get())),
        PartitionSpec.unpartitioned(),
        "memory:/" + UUID.randomUUID(),
        Map.of());
  }
}
