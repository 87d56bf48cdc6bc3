package dev.partload.delimited;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.io.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  @TempDir Path folder;

  /** The second value comes in the sample, and then only in a file that the survey does not see. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1                   | -2                   | bigint
      1                   | 00501                | string
      1                   | +4712345678          | string
      1                   | 12E3                 | string
      1                   | 12345678901234567890 | string
      1                   | 2.5                  | decimal(18,2)
      1.25                | 0.125                | decimal(18,3)
      9223372036854775807 | 0.5                  | decimal(38,2)
      1.5                 | 1e-05                | double
      1.5                 | NaN                  | double
      1.5                 | 0.30000000000000004  | double
      0.30000000000000004 | 0.12345678901234567  | decimal(18,17)
      1.5e3               | 9007199254740993     | decimal(18,2)
      true                | FALSE                | boolean
      true                | 1                    | string
      2024-03-05          | 2024/3/6             | date
      2024-03-05          | 2024-03-05 10:00:00  | timestamp
      2024-03-05          | 2024-02-30           | string
      NULL                | 7                    | bigint
      NULL                | x                    | string
      """)
  void typesHoldEveryRow(String first, String second, String type) throws IOException {
    String expected = "k string, v " + type;
    assertThat(infer("k,v\na," + first + "\nb," + second + "\n").schema()).isEqualTo(expected);
    Reading late =
        Reading.of(
            withLateFile("k,v\na," + first + "\n", "k,v\nb," + second + "\n"),
            null,
            ReadOptions.builder(),
            99);
    assertThat(late.schema()).isEqualTo(expected);
    assertThat(late.rows).hasSize(5);
    assertThat(late.runs).isLessThanOrEqualTo(2);
  }

  @Test
  void namesComeFromTheHeader() throws IOException {
    assertThat(infer(",Zip Code,Total $,total,Größe (cm),城市,%,\n0,a,b,c,d,e,f,\n").columns)
        .map(column -> column.name())
        .containsExactly("col1", "zip_code", "total", "total_2", "größe_cm", "城市", "col7");
  }

  @Test
  void tellsAHeaderFromARow() throws IOException {
    assertThat(infer("1,a\n2,b\n").schema()).isEqualTo("col1 bigint, col2 string");
    assertThat(infer("name,city\nAl,Oslo\n").schema()).isEqualTo("name string, city string");
    assertThat(infer("Country,2019,2020\nPeru,15,16\n").schema())
        .isEqualTo("country string, 2019 bigint, 2020 bigint");
    assertThat(infer("name\nAl\nNg, Zoë\nLi, Lei\n").rejects).hasSize(2);
    assertThat(infer("a\001b\nc\001d\n").rows).hasSize(2);
    for (String text :
        List.of(
            "Al,Oslo\nBo,Oslo\n", "al@example.org,Al\nbo@example.org,Bo\n", "x,1\n2,3\n4,5\n")) {
      assertThatThrownBy(() -> infer(text)).as(text).hasMessageContaining("--no-header");
    }
  }

  @Test
  void infersThroughLocalSpellings() throws IOException {
    Reading read = infer("Tag;Betrag;Menge\n05.03.2024;1.234,50;1.000\n15.03.2024;7,00;2\n");
    assertThat(read.schema()).isEqualTo("tag date, betrag decimal(18,2), menge bigint");
    assertThat(read.lines()).containsExactly("2024-03-05|1234.5|1000", "2024-03-15|7|2");
    assertThat(read.description).contains("semicolons", "decimal commas", "day before month");
  }

  @Test
  void addsAColumnThatOnlyALateFileHas() throws IOException {
    Reading read =
        Reading.of(
            withLateFile("id,v\n1,a\n", "id,Score,v\n2,1.5,b\n"),
            "id int, v string",
            ReadOptions.builder().newColumns(ReadOptions.NewColumns.ADD),
            99);
    assertThat(read.schema()).isEqualTo("id int, v string, score decimal(18,2)");
    assertThat(read.lines()).hasSize(5).endsWith("1|a|NULL", "2|b|1.5");
  }

  @Test
  void aRowOfTotalsIsNoRow() throws IOException {
    Reading read = infer("id,amount\n1,2.50\n2,3.00\nTotal,5.50\n");
    assertThat(read.lines()).containsExactly("1|2.5", "2|3");
    assertThat(read.rejects).map(Reject::value).containsExactly("Total");
  }

  @Test
  void anUnknownHeaderInALateFileIsNoRow() {
    assertThatThrownBy(
            () ->
                Reading.of(
                    withLateFile("id,v\n1,a\n", "key,name\n2,b\n"),
                    null,
                    ReadOptions.builder(),
                    99))
        .hasMessageContainingAll("in4", "--header");
  }

  @Test
  void anEmptyInputHasNoColumns() throws IOException {
    assertThat(infer("").columns).isEmpty();
    assertThat(infer("\n \n").columns).isEmpty();
    assertThat(infer("a,b\n").schema()).isEqualTo("a string, b string");
  }

  private List<InputFile> withLateFile(String early, String late) {
    List<InputFile> files = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      files.add(Reading.file(folder, "in" + i, i < 4 ? early : late));
    }
    return files;
  }

  private Reading infer(String text) throws IOException {
    return Reading.of(folder, text, null, ReadOptions.builder());
  }
}
