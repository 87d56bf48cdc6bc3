package dev.partload.expr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.expr.eval.Evaluator;
import dev.partload.expr.eval.ExprContext;
import dev.partload.expr.tree.Expr;
import dev.partload.format.RowPrinter;
import dev.partload.io.Json;
import dev.partload.io.UsageException;
import dev.partload.sql.Clauses;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.HiveValues;
import dev.partload.table.value.Values;
import dev.partload.table.value.Vectors;
import dev.partload.testing.HiveRecords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each line of the files is what Hive 4.1.0 answered. Where we answer otherwise on purpose, our
 * answer is in expression-differences.jsonl, and docs/reference/functions.md says why.
 */
class RecordedExpressionsTest {
  private static final String REFUSED = "refused";

  @ParameterizedTest
  @ValueSource(strings = {"expressions.jsonl", "more-expressions.jsonl"})
  void answersAsHiveDid(String file) throws IOException {
    Map<String, String> differences = new HashMap<>();
    for (Json line : lines("expression-differences.jsonl")) {
      differences.put(line.string("expr"), line.string("answer"));
    }
    List<String> wrong = new ArrayList<>();
    for (Json line : lines(file)) {
      String hives =
          line.has("error")
              ? REFUSED
              : line.string("type")
                  + " "
                  + Objects.requireNonNullElse(line.stringOrNull("result"), "NULL");
      String expected = differences.getOrDefault(line.string("expr"), hives);
      String actual = answer(line);
      if (!actual.equals(expected)) {
        wrong.add(
            "\n"
                + line.string("expr")
                + " with x="
                + line.stringOrNull("x_raw")
                + ": "
                + actual
                + ", not "
                + expected);
      }
    }
    assertThat(wrong).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"expressions.jsonl", "more-expressions.jsonl"})
  void canonicalTextReadsBackTheSame(String file) throws IOException {
    for (Json line : lines(file)) {
      if (!line.has("error") && !answer(line).equals(REFUSED)) {
        Expr expr = Clauses.expression(line.string("expr"));
        assertThat(Clauses.expression(expr.toString())).isEqualTo(expr);
      }
    }
  }

  private static String answer(Json line) throws IOException {
    ColumnType type =
        ColumnType.parse(Objects.requireNonNullElse(line.stringOrNull("x_type"), "void"));
    List<Column> input = List.of(new Column("x", type));
    VectorizedRowBatch batch = Vectors.batch(input, 1);
    String raw = line.stringOrNull("x_raw");
    Values.set(
        batch.cols[0],
        type,
        0,
        raw == null || raw.equals("\\N") ? null : HiveValues.parse(raw, type));
    batch.size = 1;
    try {
      ExprContext context =
          new ExprContext(ZoneId.of(line.string("zone")), Instant.EPOCH, "default");
      Evaluator evaluator =
          Compiler.compile(Clauses.expression(line.string("expr")), input, context);
      batch.cols[0] = evaluator.evaluate(batch);
      ByteArrayOutputStream printed = new ByteArrayOutputStream();
      new RowPrinter(List.of(new Column("result", evaluator.type()))).print(batch, printed);
      return evaluator.type() + " " + printed.toString(UTF_8).replaceFirst("\n$", "");
    } catch (UsageException e) {
      return REFUSED;
    }
  }

  private static List<Json> lines(String file) throws IOException {
    List<Json> lines = new ArrayList<>();
    for (String line : HiveRecords.lines(file)) {
      lines.add(Json.parse(line.getBytes(UTF_8)));
    }
    return lines;
  }
}
