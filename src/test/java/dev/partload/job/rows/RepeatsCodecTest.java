package dev.partload.job.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.format.BatchWriter;
import dev.partload.format.WriterFactory;
import dev.partload.format.parquet.ParquetFiles;
import dev.partload.format.parquet.ParquetJava;
import dev.partload.table.FileLayout;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.StampedStrings;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatsCodecTest {
  private static final FileLayout LAYOUT = ParquetFiles.layout("s string, n bigint");
  private static final int BATCH = 1000;

  private final Random random = new Random(7);

  @TempDir Path folder;

  /** What mappers send to one group, one mapper after the other. */
  private static final class Group {
    final ByteBuilder bytes = new ByteBuilder(0);
    final List<List<Object>> rows = new ArrayList<>();
  }

  @ParameterizedTest
  @CsvSource({
    "2, 5, 1000000",
    "3, 300, 1000000",
    "3, 6000, 1000000",
    "300, 1500, 1000000",
    "3, 900, 40000",
    "2, 1000000, 1000000"
  })
  void everyGroupGetsItsOwnStrings(int count, int distinct, long memory) throws Exception {
    List<Group> groups = Stream.generate(Group::new).limit(count).toList();
    for (int mapper = 0; mapper < 3; mapper++) {
      map(groups, 25, memory, batch -> string(random.nextInt(distinct) + batch / 10 * 100));
    }
    for (Group group : groups.subList(0, 2)) {
      assertArrives(group);
    }
  }

  @Test
  void aPageMayMixRepeatsWithOtherStringsAndGiveUpItsDictionary() throws Exception {
    List<Group> groups = List.of(new Group(), new Group());
    map(groups, 3, 1 << 20, batch -> "short" + batch);
    map(groups, 3, 1 << 20, batch -> string(random.nextInt(20)));
    map(
        groups,
        90,
        1 << 20,
        batch -> random.nextInt(4) == 0 ? string(9) : "unique " + random.nextLong());
    map(groups, 3, 1 << 20, batch -> string(random.nextInt(20)));
    assertArrives(groups.get(0));
  }

  @Test
  void aBatchDefinesNoMoreThanTheMemoryHolds() throws Exception {
    List<Group> groups = List.of(new Group(), new Group());
    map(groups, 1, 40_000, batch -> "x".repeat(380) + random.nextLong());
    List<Long> defined = new ArrayList<>();
    ShuffleRowDecoder decoder =
        new ShuffleRowDecoder(
            LAYOUT.columns(),
            batch ->
                defined.add(
                    Arrays.stream(((StampedStrings) batch.cols[0]).stamps)
                        .filter(stamp -> stamp != StampedStrings.NONE)
                        .count()));
    decoder.add(groups.get(0).bytes.array(), 0, groups.get(0).bytes.size());
    decoder.flush();
    assertThat(defined).singleElement().satisfies(count -> assertThat(count).isBetween(10L, 100L));
  }

  @Test
  void stringsThatNeverRepeatGetNoIds() throws Exception {
    List<Group> groups = List.of(new Group(), new Group());
    map(groups, 20, 1 << 20, batch -> "x".repeat(30) + random.nextLong());
    List<Boolean> stamped = new ArrayList<>();
    ShuffleRowDecoder decoder =
        new ShuffleRowDecoder(
            LAYOUT.columns(), batch -> stamped.add(((StampedStrings) batch.cols[0]).hasStamps));
    decoder.add(groups.get(0).bytes.array(), 0, groups.get(0).bytes.size());
    decoder.flush();
    assertThat(stamped).containsOnly(false);
  }

  @Test
  void aRepeatTakesThreeBytes() {
    List<Group> groups = List.of(new Group(), new Group());
    map(groups, 20, 1 << 20, batch -> "Reader/4.0 (Laptop; Linux) Window/" + random.nextInt(50));
    assertThat(groups.get(0).bytes.size() / groups.get(0).rows.size()).isLessThan(9);
  }

  /** Of any length, and often different from others in one byte only. */
  private static String string(int number) {
    int length = number % 97 == 96 ? 250 + number % 400 : number % 140;
    return number % 13 == 12
        ? null
        : number == 0 ? "" : "a".repeat(length / 3) + number + "é".repeat(length / 3);
  }

  private void map(List<Group> groups, int batches, long memory, IntFunction<String> strings) {
    ShuffleRowEncoder encoder = new ShuffleRowEncoder(Column.types(LAYOUT.columns()));
    VectorizedRowBatch batch = Vectors.batch(LAYOUT.columns());
    for (int number = 0; number < batches; number++) {
      batch.reset();
      int known = Math.min(groups.size(), 2 + 20 * number);
      int[] routes = random.ints(BATCH, -1, known).toArray();
      for (int row = 0; row < BATCH; row++) {
        List<Object> values = Arrays.asList(strings.apply(number), (long) row);
        Values.set(batch.cols[0], ColumnType.STRING, row, values.get(0));
        Values.set(batch.cols[1], ColumnType.BIGINT, row, values.get(1));
        if (routes[row] >= 0) {
          groups.get(routes[row]).rows.add(values);
        }
      }
      encoder.encodeForGroups(batch.cols, BATCH, routes, known, memory);
      for (int row = 0; row < BATCH; row++) {
        if (routes[row] >= 0) {
          encoder.appendTo(groups.get(routes[row]).bytes, row);
        }
      }
    }
  }

  private void assertArrives(Group group) throws Exception {
    Path file = folder.resolve("f.parquet");
    List<List<Object>> decoded = new ArrayList<>();
    try (WriterFactory writers =
            ParquetFiles.FORMAT.writers(LAYOUT, ParquetFiles.CONF, ParquetFiles.ROOMY);
        FSDataOutputStream out = new FSDataOutputStream(Files.newOutputStream(file), null)) {
      BatchWriter writer = writers.create(out);
      ShuffleRowDecoder decoder =
          new ShuffleRowDecoder(
              LAYOUT.columns(),
              batch -> {
                for (int row = 0; row < batch.size; row++) {
                  decoded.add(Values.row(batch.cols, LAYOUT.columns(), row));
                }
                writer.write(batch);
              });
      decoder.add(group.bytes.array(), 0, group.bytes.size());
      decoder.flush();
      writer.finish();
    }
    assertThat(decoded).isEqualTo(group.rows);
    assertThat(
            ParquetJava.records(file).stream()
                .map(
                    record ->
                        record.getFieldRepetitionCount(0) == 0 ? null : record.getString(0, 0)))
        .isEqualTo(group.rows.stream().map(row -> row.get(0)).toList());
  }
}
