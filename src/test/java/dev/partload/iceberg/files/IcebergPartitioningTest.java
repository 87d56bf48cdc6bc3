package dev.partload.iceberg.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.expr.Compiler;
import dev.partload.expr.eval.ExprContext;
import dev.partload.format.TableFiles;
import dev.partload.io.UsageException;
import dev.partload.plan.PartitionKey;
import dev.partload.table.FileLayout;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import dev.partload.table.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Partition values and names, with Iceberg's library as their definition. */
class IcebergPartitioningTest {
  private static final Schema SCHEMA = RandomRecords.ALL_TYPES;
  private static final List<String> TRANSFORMS =
      List.of(
          "identity",
          "year",
          "month",
          "day",
          "hour",
          "bucket[1]",
          "bucket[1000003]",
          "truncate[1]",
          "truncate[7]",
          "void");

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 3})
  void everyTransformOfEveryFieldGivesWhatTheLibraryGives(long seed) {
    List<Record> records = RandomRecords.of(SCHEMA, 400, seed);
    List<Column> columns = IcebergSchemas.columnsOf(SCHEMA);
    VectorizedRowBatch batch =
        new TableFiles(
                new FileLayout(
                    TableName.parse("t"), columns, Storage.of(StorageFormat.PARQUET), Map.of()))
            .batch(RandomRecords.asRows(records));
    // The zone must not matter.
    ExprContext context = new ExprContext(ZoneId.of("Asia/Kolkata"), Instant.EPOCH, "default");
    List<PartitionSpec> specs = allSpecs();
    assertThat(specs).hasSizeGreaterThan(100);

    for (PartitionSpec spec : specs) {
      IcebergPartitioning scheme = new IcebergPartitioning(spec, Map.of());
      PartitionField field = spec.fields().get(0);
      ColumnVector results =
          Compiler.compile(scheme.derivations().get(0), columns, context).evaluate(batch);
      for (int row = 0; row < records.size(); row++) {
        String name =
            scheme.nameOf(Arrays.asList(Values.get(results, scheme.columns().get(0).type(), row)));
        StructLike tuple = scheme.tupleOf(scheme.keyOf(name), spec);

        assertThat(tuple.get(0, Object.class))
            .as("%s in %s", name, spec)
            .isEqualTo(byLibrary(field, records.get(row)));
        assertThat(scheme.nameOf(tuple)).isEqualTo(name);
        assertThat(scheme.folderOf(name)).matches("(p=[A-Za-z0-9%._-]{0,126})?");
      }
    }
  }

  @Test
  void nullTheWordAndTheEmptyStringAreThreePartitions() {
    IcebergPartitioning scheme = new IcebergPartitioning(spec("Full Name", "identity"), Map.of());

    assertThat(
            Stream.of(null, "null", "", "../西")
                .map(value -> scheme.folderOf(scheme.nameOf(Arrays.asList(value)))))
        .containsExactly("p=null", "p=%6Eull", "p=", "p=..%2F%E8%A5%BF");
  }

  @Test
  void aPathStaysShortAndVisibleWhateverTheSpec() {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(SCHEMA);
    IntStream.range(0, 20).forEach(i -> spec.truncate("Full Name", 100 + i, "_" + i));
    IcebergPartitioning scheme = new IcebergPartitioning(spec.build(), Map.of());

    assertThat(scheme.folderOf(scheme.nameOf(Collections.nCopies(20, "x".repeat(100)))))
        .startsWith("%5F0=xx")
        .hasSizeLessThanOrEqualTo(512);
  }

  @ParameterizedTest
  @CsvSource({
    "ts, month, 2024-03, 2024-03",
    "tz, hour, 2024-03-05-7, 2024-03-05-07",
    "day, year, 1969, 1969",
    "tz, identity, 2024-03-05 10:00:00+02:00, 2024-03-05T08%3A00%3A00Z",
    "dec9, truncate[10], 1.5, 1.50",
    "Full Name, identity, __HIVE_DEFAULT_PARTITION__, null",
    "Full Name, identity, null, %6Eull"
  })
  void aScopeTakesOneValue(String source, String transform, String given, String spelled) {
    PartitionSpec spec = spec(source, transform);
    IcebergPartitioning scheme = new IcebergPartitioning(spec, Map.of("p", given));
    PartitionKey inside = scheme.keyOf("p=" + spelled);
    PartitionKey outside = scheme.keyOf(spelled.equals("null") ? "p=" : "p=null");

    assertThat(scheme.misfit(inside.values())).isEmpty();
    assertThat(scheme.misfit(outside.values()).orElseThrow().reason())
        .contains("outside --replace");
    assertThat(scheme.isInScope(scheme.tupleOf(inside, spec))).isTrue();
    assertThat(scheme.isInScope(scheme.tupleOf(outside, spec))).isFalse();
    assertThat(scheme.scopeValues())
        .hasSize(1)
        .containsEntry(0, scheme.tupleOf(inside, spec).get(0, Object.class));
  }

  @Test
  void aScopeThatIsMisspelledIsRefused() {
    assertThatThrownBy(() -> new IcebergPartitioning(spec("ts", "month"), Map.of("p", "March")))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("March", "'1970-01'");
    assertThatThrownBy(() -> new IcebergPartitioning(spec("ts", "month"), Map.of("ts", "2024-03")))
        .hasMessageContaining("has the partition fields p");
  }

  @Test
  void aDecimalThatIsRoundedDownPastItsPrecisionIsABadRow() {
    IcebergPartitioning scheme = new IcebergPartitioning(spec("dec9", "truncate[10]"), Map.of());

    assertThat(scheme.misfit(List.of(new BigDecimal("-10000000.00")))).isPresent();
    assertThat(scheme.misfit(List.of(new BigDecimal("-9999999.90")))).isEmpty();
  }

  @Test
  void anUnknownTransformIsRefusedByName() {
    assertThatThrownBy(() -> new IcebergPartitioning(spec("ts", "fortnight"), Map.of()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("fortnight");
  }

  private static List<PartitionSpec> allSpecs() {
    List<PartitionSpec> specs = new ArrayList<>();
    for (NestedField field : TypeUtil.indexById(SCHEMA.asStruct()).values()) {
      String name = SCHEMA.findColumnName(field.fieldId());
      boolean isSource =
          field.type().isPrimitiveType() && (!name.contains(".") || name.startsWith("S."));
      for (String transform : TRANSFORMS) {
        if (isSource && Transforms.fromString(transform).canTransform(field.type())) {
          specs.add(spec(name, transform));
        }
      }
    }
    return specs;
  }

  private static PartitionSpec spec(String source, String transform) {
    String json =
        "{'spec-id':0,'fields':[{'name':'p','field-id':5000,'source-id':%d,'transform':'%s'}]}";
    return PartitionSpecParser.fromJson(
        SCHEMA, json.replace('\'', '"').formatted(SCHEMA.findField(source).fieldId(), transform));
  }

  @SuppressWarnings("unchecked")
  private static Object byLibrary(PartitionField field, Record record) {
    boolean isAbsent =
        SCHEMA.findColumnName(field.sourceId()).startsWith("S.") && record.getField("S") == null;
    Object source =
        isAbsent
            ? null
            : SCHEMA
                .accessorForField(field.sourceId())
                .get(new InternalRecordWrapper(SCHEMA.asStruct()).wrap(record));
    return ((Transform<Object, ?>) field.transform())
        .bind(SCHEMA.findType(field.sourceId()))
        .apply(source);
  }
}
