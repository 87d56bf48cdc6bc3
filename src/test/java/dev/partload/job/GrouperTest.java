package dev.partload.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.io.BadInputException;
import dev.partload.plan.Reduction.Grouping;
import dev.partload.plan.Reduction.Merge;
import dev.partload.table.Column;
import dev.partload.table.Values;
import dev.partload.table.Vectors;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.Test;

class GrouperTest {
  @Test
  void aMapperAndAReducerThatAreShortOfMemoryGiveEachKeyOnce() throws Exception {
    List<Column> columns = Column.parseList("k string, total bigint, last string");
    Grouping grouping = new Grouping(1, List.of(Merge.SUM, Merge.MAX));
    Random random = new Random(7);
    List<List<Object>> rows = new ArrayList<>();
    Map<Object, List<Object>> expected = new TreeMap<>();
    for (int i = 0; i < 20_000; i++) {
      List<Object> row = List.of("k" + random.nextInt(3000), (long) i, "v" + (100_000 + i));
      rows.add(row);
      expected.merge(
          row.get(0),
          row,
          (a, b) -> List.of(a.get(0), (Long) a.get(1) + (Long) b.get(1), b.get(2)));
    }

    List<List<Object>> mapped = merge(grouping, columns, rows);
    assertThat(mapped).hasSizeBetween(expected.size() + 1, rows.size() - 1);
    mapped.sort(Comparator.comparing(row -> (String) row.get(0)));
    assertThat(merge(grouping, columns, mapped)).isEqualTo(new ArrayList<>(expected.values()));
  }

  @Test
  void aDecimalSumThatOverflowsFails() {
    List<Object> large = List.of(new BigDecimal("9".repeat(38)));
    assertThatThrownBy(
            () ->
                merge(
                    new Grouping(0, List.of(Merge.SUM)),
                    Column.parseList("total decimal(38,0)"),
                    List.of(large, large)))
        .isInstanceOf(BadInputException.class);
  }

  private static List<List<Object>> merge(
      Grouping grouping, List<Column> columns, List<List<Object>> rows) throws Exception {
    List<List<Object>> merged = new ArrayList<>();
    Grouper grouper =
        new Grouper(
            grouping,
            columns,
            400_000,
            batch -> {
              for (int row = 0; row < batch.size; row++) {
                merged.add(Values.row(batch.cols, columns, row));
              }
            });
    VectorizedRowBatch batch = Vectors.batch(columns);
    for (int first = 0; first < rows.size(); first += batch.size) {
      batch.size = Math.min(700, rows.size() - first);
      for (int row = 0; row < batch.size; row++) {
        for (int i = 0; i < columns.size(); i++) {
          Values.set(batch.cols[i], columns.get(i).type(), row, rows.get(first + row).get(i));
        }
      }
      grouper.add(batch);
    }
    grouper.flush();
    return merged;
  }
}
