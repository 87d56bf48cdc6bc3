package dev.partload.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.delimited.Reading;
import dev.partload.input.RangeReader;
import dev.partload.input.Source;
import dev.partload.input.SourceFile;
import dev.partload.input.SplitRange;
import dev.partload.io.InputFile;
import dev.partload.io.Locations;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded lines, of which half have slips, go through the reader and through Jackson. */
class JsonLinesReaderTest {
  private static final ColumnType RECORD =
      ColumnType.struct(
          Column.parseList(
              "text string, number double, a_key_of_more_than_three_words array<string>,"
                  + " pairs map<string,string>, items array<struct<k:string,n:double>>"));
  private static final String[] TEXTS = {
    "",
    "plain",
    "\\\"\\\\\\/\\b\\f\\n\\r\\t",
    "1234567\\u00e9\\u674E\\ud83d\\ude00x",
    "李雷 {[,:",
    "longer than two words\\n"
  };
  private static final String[] NUMBERS = {
    "0", "-0.5", "10", "1.25e+3", "123456789.125", "2E5", "null"
  };
  private static final String SLIPS = "{}[]\",:\\ \t-.e01u\1";

  private final Random random = new Random(1);

  @Test
  void takesTheLinesThatJacksonTakesWithTheSameValues(@TempDir Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      lines.add(i % 2 == 0 ? record() : withSlip(record()));
    }
    Map<Long, String> reasons = new HashMap<>();

    Iterator<List<Object>> rows =
        read(Files.write(folder.resolve("in"), lines), reasons).iterator();

    for (int i = 0; i < lines.size(); i++) {
      byte[] line = lines.get(i).getBytes(UTF_8);
      JsonTree tree = JsonTree.of(line, 0, line.length);
      String reason = reasons.get((long) i);
      if (reason == null) {
        assertThat(tree.fault()).as(lines.get(i)).isNull();
        assertThat(rows.next()).as(lines.get(i)).isEqualTo(expected(tree.record(), RECORD));
      } else {
        assertThat(i % 2).as(lines.get(i)).isOne();
        // Some slips make good JSON that the columns cannot take.
        if (tree.fault() == null && !lines.get(i).contains("\\u")) {
          assertThat(reason).as(lines.get(i)).doesNotContain("valid JSON");
        }
      }
    }
    assertThat(rows).isExhausted();
    assertThat(reasons).hasSizeBetween(5000, 9500);
  }

  private static List<List<Object>> read(Path file, Map<Long, String> reasons) throws IOException {
    Configuration conf = new Configuration();
    InputFile input = InputFile.of(FileSystem.getLocal(conf).getFileStatus(Locations.of(file)));
    Source source =
        new JsonLinesSource(JsonShape.ofRecords(RECORD.fields(), false), Reading.valueRules());
    List<List<Object>> rows = new ArrayList<>();
    try (RangeReader reader = source.reader(new BitSet(), conf)) {
      reader.open(
          new SplitRange(0, SourceFile.ofInput(input), 0, input.length()),
          reject -> reasons.put(reject.line(), reject.reason()));
      for (VectorizedRowBatch batch; (batch = reader.next()) != null; ) {
        for (int row = 0; row < batch.size; row++) {
          List<Object> values = new ArrayList<>();
          for (int i = 0; i < batch.numCols; i++) {
            values.add(Values.get(batch.cols[i], RECORD.child(i), row));
          }
          rows.add(values);
        }
      }
    }
    return rows;
  }

  private static Object expected(Object value, ColumnType type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case STRUCT -> {
        Map<String, Object> byName = new HashMap<>();
        JsonShape names = JsonShape.ofRecords(type.fields(), false);
        ((Map<?, ?>) value).forEach((key, field) -> byName.put(names.nameOf((String) key), field));
        yield type.fields().stream()
            .map(field -> expected(byName.get(field.name()), field.type()))
            .toList();
      }
      case DOUBLE -> Double.valueOf(((JsonTree.Numeral) value).text());
      case ARRAY ->
          ((List<?>) value).stream().map(element -> expected(element, type.child(0))).toList();
      default -> value;
    };
  }

  private String record() {
    return object(
        member("text", text()),
        member("number", any(NUMBERS)),
        member(
            "a_key_of_more_than_three_words",
            any("null", "[]", "[" + text() + comma() + text() + "]")),
        member(
            "pairs", object(member("k" + random.nextInt(99), text()), member("\\u0062", text()))),
        member("items", "[" + any("null", item()) + comma() + item() + "]"));
  }

  private String item() {
    return object(member("k", text()), member("n", any(NUMBERS)));
  }

  /** Mostly in one order and one style, so that the reader expects keys that do not come. */
  private String object(String... members) {
    List<String> kept = new ArrayList<>(List.of(members));
    kept.removeIf(member -> random.nextInt(6) == 0);
    if (random.nextInt(6) == 0) {
      Collections.shuffle(kept, random);
    }
    return "{" + space() + String.join(comma(), kept) + space() + "}";
  }

  private String member(String key, String value) {
    return '"' + key + '"' + space() + ':' + space() + value;
  }

  private String text() {
    return '"' + any(TEXTS) + '"';
  }

  private String comma() {
    return space() + ',' + space();
  }

  private String space() {
    return random.nextInt(10) == 0 ? any(" ", " \t") : "";
  }

  private String withSlip(String line) {
    int at = 1 + random.nextInt(line.length() - 1);
    String slip = random.nextInt(4) == 0 ? "" : "" + SLIPS.charAt(random.nextInt(SLIPS.length()));
    return line.substring(0, at) + slip + line.substring(at + random.nextInt(2));
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
