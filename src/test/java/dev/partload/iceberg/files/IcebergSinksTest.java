package dev.partload.iceberg.files;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a load's files lie, and in which spec, order and size. */
class IcebergSinksTest {
  private static final Schema SCHEMA =
      RandomRecords.schema(
          required(0, "Id", Types.LongType.get()),
          optional(0, "City", Types.StringType.get()),
          optional(0, "x", Types.DoubleType.get()));

  @TempDir Path root;

  @Test
  void anyTextIsAPartitionOfItsOwnWithinTheDataFolder() throws IOException {
    AdoptedTable t = AdoptedTable.create(root, SCHEMA, spec -> spec.identity("City"));
    Path elsewhere = root.resolve("some where/100%");
    t.table().updateProperties().set("write.data.path", elsewhere + "/").commit();
    List<String> cities =
        List.of(
            "",
            "null",
            "..",
            "../../x",
            "a:b",
            "%41",
            "A",
            "a",
            "_x",
            "西".repeat(500),
            "西".repeat(501),
            "a\nb*");
    String text =
        cities.stream()
            .map(city -> "1,\"" + city + "\",0\n")
            .collect(Collectors.joining("", "id,city,x\n1,,0\n", ""));

    t.load(text).expectSuccess();

    List<String> expected = new ArrayList<>(cities);
    expected.add(null);
    assertThat(t.files())
        .extracting(file -> file.partition().get(0, String.class))
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(t.rows())
        .containsExactlyInAnyOrderElementsOf(
            expected.stream().map(city -> "1|" + city + "|0.0").toList());
    assertThat(Site.dataFiles(elsewhere)).hasSize(expected.size());
  }

  @Test
  void filesFollowTheSpecAsItIsNow() throws IOException {
    AdoptedTable t = AdoptedTable.create(root, SCHEMA, spec -> spec.identity("City"));
    t.load("id,city,x\n1,Oslo,0\n").expectSuccess();
    t.table().refresh();
    t.table().updateSpec().removeField("City").addField(Expressions.truncate("Id", 10)).commit();

    t.load("id,city,x\n-1,Oslo,0\n-10,Rome,0\n").expectSuccess();

    assertThat(t.files())
        .extracting(
            file ->
                file.specId()
                    + " "
                    + file.partition().get(0, Object.class)
                    + " "
                    + file.recordCount())
        .containsExactlyInAnyOrder("0 Oslo 1", "1 -10 2");
  }

  @Test
  void filesAreInTheTablesOrderAndSaySoEvenAfterRewrites() throws IOException {
    AdoptedTable t = AdoptedTable.create(root, SCHEMA, spec -> spec);
    t.table()
        .replaceSortOrder()
        .desc(Expressions.truncate("City", 1), NullOrder.NULLS_FIRST)
        .asc("x", NullOrder.NULLS_LAST)
        .commit();
    List<String> sorted =
        List.of(
            "7|null|1.0",
            "6|b|1.0",
            "5|az|-Infinity",
            "4|ab|-0.0",
            "3|aa|0.0",
            "2|a|NaN",
            "1|a|null");

    t.load("id,city,x\n1,a,\n2,a,NaN\n3,aa,0.0\n4,ab,-0.0\n5,az,-inf\n6,b,1\n").expectSuccess();
    assertThat(t.rows()).isEqualTo(sorted.subList(1, 7));
    t.load("id,city,x\n7,,1\n").expectSuccess();
    assertThat(t.files()).extracting(DataFile::sortOrderId).containsExactly(1, 1);

    t.site().run("compact", "--table", "t").expectSuccess();
    assertThat(t.rows()).isEqualTo(sorted);
    t.load("id,city,x\n6,b,1\n", "--upsert", "id").expectSuccess();
    assertThat(t.rows()).isEqualTo(sorted);
    assertThat(t.files()).extracting(DataFile::sortOrderId).containsExactly(1);
  }

  @Test
  void rowGroupsFromMappersMakeFilesOfTheTablesSizeWithTrueMetrics() throws IOException {
    AdoptedTable t = AdoptedTable.create(root, SCHEMA, spec -> spec);
    t.table()
        .updateProperties()
        .set("write.target-file-size-bytes", "2000000")
        .set("write.parquet.compression-codec", "uncompressed")
        .commit();
    StringBuilder text = new StringBuilder("id,city,x\n");
    for (int id = 0; id < 100_000; id++) {
      text.append(id % 1000 == 999 ? "" : id)
          .append("," + "city".repeat(25) + id + "," + (id % 100 == 0 ? "NaN" : id) + "\n");
    }

    t.load(text.toString(), "--max-rejects", 100).expectSuccess();

    List<DataFile> files = t.files();
    assertThat(files).hasSizeGreaterThan(5).allMatch(file -> file.fileSizeInBytes() <= 2_000_000);
    assertThat(files.stream().mapToLong(DataFile::recordCount).sum()).isEqualTo(99_900);
    assertThat(files.stream().mapToLong(file -> file.nanValueCounts().get(3)).sum())
        .isEqualTo(1000);
    for (DataFile file : files) {
      Metrics ofFooter =
          ParquetUtil.fileMetrics(
              t.table().io().newInputFile(file.location()), MetricsConfig.getDefault());
      assertThat(file.lowerBounds()).containsAllEntriesOf(ofFooter.lowerBounds()).hasSize(3);
      assertThat(file.upperBounds()).containsAllEntriesOf(ofFooter.upperBounds()).hasSize(3);
    }
    assertThat(Site.dataFiles(root.resolve("theirs/data"))).hasSameSizeAs(files);
  }
}
