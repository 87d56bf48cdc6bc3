package dev.partload.iceberg.scan;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.expr.Compiler;
import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.ExprContext;
import dev.partload.expr.tree.Expr;
import dev.partload.input.SourceFile;
import dev.partload.io.FileRange;
import dev.partload.io.local.NioLocalFileSystem;
import dev.partload.sql.Clauses;
import dev.partload.table.TableName;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.BatchReader;
import dev.partload.table.value.Values;
import dev.partload.testing.Site;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each of five rows lies alone in two files, which have different partition specs. */
class FileChoiceTest {
  private static final ExprContext CONTEXT =
      new ExprContext(ZoneOffset.UTC, Instant.EPOCH, "default");
  private static final List<String> COLUMNS = List.of("n", "m", "d", "s", "day", "ts");
  private static final List<List<String>> CONSTANTS =
      List.of(
          List.of("-1", "0", "10", "9.5", "'10'", "3000000000", "1e1", "true", "null"),
          List.of("-0.01", "0", "1.5", "1.505", "'1.5'", "100000000000", "1.5e0"),
          List.of("0", "-0.0e0", "1.5", "cast('NaN' as double)"),
          List.of(
              "''",
              "'10'",
              "10",
              "'9'",
              "'ab'",
              "'\uFFFD'",
              "'\uD83D\uDE00'",
              "cast('ab ' as char(3))"),
          List.of(
              "'1970-01-01'",
              "'1969-12-31 12:00:00'",
              "date '2024-03-01'",
              "timestamp '1969-12-31 00:00:01'",
              "'no'"),
          List.of(
              "'1970-01-01'",
              "date '2024-03-01'",
              "'1969-12-31 23:59:59.999999'",
              "'1969-12-31 23:59:59.9999995'"));

  private static IcebergScan scan;
  private static final List<SourceFile> files = new ArrayList<>();
  private static final List<VectorizedRowBatch> rows = new ArrayList<>();

  @BeforeAll
  static void makeTable(@TempDir Path root) throws IOException {
    Schema schema =
        new Schema(
            optional(1, "N", Types.IntegerType.get()),
            optional(2, "m", Types.DecimalType.of(5, 2)),
            optional(3, "d", Types.DoubleType.get()),
            optional(4, "s", Types.StringType.get()),
            optional(5, "day", Types.DateType.get()),
            optional(6, "ts", Types.TimestampType.withoutZone()));
    ForeignTable table =
        new ForeignTable(
            new Site(root), schema, spec -> spec.bucket("N", 4).truncate("s", 1).month("ts"));
    List<Record> records =
        List.of(
            table.row(),
            row(table, -1, "-0.01", -0.0, "", "1969-12-31T23:59:59.999999"),
            row(table, 0, "0.00", 0.0, "10.0", "1970-01-01T00:00"),
            row(table, 10, "1.50", Double.NaN, "ab", "2024-03-01T00:00"),
            row(table, 11, "1.51", 1.5, "\uD83D\uDE00", "2024-04-01T10:00"));
    table.append(FileFormat.PARQUET, records);
    table.now().updateSpec().addField("s").addField("d").addField(Expressions.year("day")).commit();
    table.append(FileFormat.PARQUET, records);

    Configuration conf = new Configuration();
    NioLocalFileSystem.install(conf);
    scan = new IcebergScan(conf, TableName.parse("t"), table.now());
    table.append(table.row(77));
    BitSet all = new BitSet();
    all.set(0, COLUMNS.size());
    for (SourceFile file : scan.filesWhere(Clauses.expression("true"), CONTEXT)) {
      files.add(file);
      try (BatchReader reader = file.view().open(all, FileRange.whole(file.file()), conf)) {
        rows.add(reader.next());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          true | 10
          n = 77 | 0
          n = 10 | 2
          10 <= n | 4
          n in (0, 11) and m > 1 | 2
          not (n < 10 or n is null) | 4
          ts between '1970-01-01' and '2024-03-31' | 4
          day < date_add('1969-12-31', 1) | 2
          s like 'a%' | 2
          s is null or m = 1.5 | 4
          length(s) = 2 | 6
          d > 1 | 7
          """)
  void passesOverFilesOfItsOwnSnapshot(String condition, int left) throws IOException {
    assertThat(scan.filesWhere(Clauses.expression(condition), CONTEXT)).hasSize(left);
  }

  @Test
  void neverPassesOverARowThatHiveWouldTake() throws IOException {
    Random random = new Random(17);
    for (int i = 0; i < 600; i++) {
      Expr condition = Clauses.expression(condition(random, i % 3));
      Evaluator holds = Compiler.compile(condition, scan.columns(), CONTEXT);
      List<String> chosen =
          scan.filesWhere(condition, CONTEXT).stream().map(file -> file.file().name()).toList();
      for (int file = 0; file < files.size(); file++) {
        if (Boolean.TRUE.equals(
            Values.get(holds.evaluate(rows.get(file)), ColumnType.BOOLEAN, 0))) {
          assertThat(chosen).as("%s", condition).contains(files.get(file).file().name());
        }
      }
    }
  }

  private static String condition(Random random, int depth) {
    String not = random.nextInt(3) == 0 ? "not " : "";
    if (depth > 0) {
      String join = random.nextBoolean() ? " and " : " or ";
      return not + "(" + condition(random, depth - 1) + join + condition(random, depth - 1) + ")";
    }

    int column = random.nextInt(COLUMNS.size());
    String name = COLUMNS.get(column);
    String a = any(random, CONSTANTS.get(column));
    String operator = any(random, List.of(" = ", " <> ", " < ", " <= ", " > ", " >= ", " <=> "));
    return not
        + any(
            random,
            List.of(
                name + operator + a,
                name + operator + a,
                a + operator + name,
                name + " in (" + a + ", " + any(random, CONSTANTS.get(column)) + ")",
                name + " is null",
                "s like " + any(random, List.of("'a_'", "'1%'", "'%b'", "'ab'", "'\\\\%'"))));
  }

  private static String any(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Record row(ForeignTable table, int n, String m, double d, String s, String ts) {
    LocalDateTime time = LocalDateTime.parse(ts);
    return table.row(n, new BigDecimal(m), d, s, LocalDate.from(time), time);
  }
}
