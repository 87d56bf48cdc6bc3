package dev.partload.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expressions that meet foreign spellings, bad rows and limits, through the command line. */
class HardExpressionsTest {
  private static final List<String> CREATE = List.of("--create", "--columns", "id int, s string");

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path root) {
    site = new Site(root);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          hour(s) | 2026-11-01T16:24:42Z | --timezone=UTC | 16
          hour(s) | 2026-11-01 16:24:42+02:00 | --timezone=UTC | 14
          hour(s) | 2026-11-01 16:24 | --timezone=UTC | 16
          hour(s) | 16:24:42 | --timezone=UTC | 16
          hour(s) | 2026-11-01 16:24:42 INFO started | --timezone=UTC | 16
          hour(substr(s, 1, 19)) | 2026-11-01 16:24:42 PST | --timezone=UTC | 16
          to_date(s) | 2026-11-01 16:24:42 PST | --timezone=UTC | 2026-11-01
          int(s) * 50000L | 50000 | --timezone=UTC | 2500000000
          hour('2026-11-01T16:24:42Z') | x | --timezone=Asia/Tokyo | 1
          to_date(s) | 2026-11-01T16:24:42Z | --timezone=Asia/Shanghai | 2026-11-02
          unix_timestamp(s) | 1970-01-01T00:01:00Z | --timezone=Asia/Shanghai | 60
          date_format(trim(s), 'MMddHH') | 1 Nov 2026 4:24 PM | --timezone=UTC | 110116
          month(s) | 03/04/2026 | --date-format=dd/MM/yyyy | 4
          month(last_day(s)) | 2026-03-04 | --date-format=yyyy-dd-MM | 4
          year(s) | 1793550282 | --timestamp-format=epoch-seconds | 2026
          s > timestamp '2026-11-01 16:00:00' | 2026-11-01T16:24:42Z | --timezone=UTC | true
          s in (date '2026-11-01', date '2026-11-03') | Nov 1 2026 | --timezone=UTC | true
          """)
  void loadReadsTimesAsInColumns(String expr, String value, String option, String expected)
      throws IOException {
    site.load(CREATE, option, "--partition", "p=" + expr, rows("1," + value)).expectSuccess();
    assertThat(site.folders()).containsExactly("p=" + expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"2026-11-01T25:00:00Z", "2026-11-01 16:24:42 PST", "2026-11-01 16:24:42+01:75"})
  void aTimeThatCannotBeReadWholeIsABadRow(String time) throws IOException {
    Finished load = site.load(CREATE, "--partition", "h=hour(s)", rows("1," + time));
    assertThat(load.status()).isEqualTo(3);
    assertThat(load.err()).contains("hour(s) gives no int");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --derive | n=int(s) * int(s) | 50000 | 50000 * 50000 overflows the type int
          --where | int(s) + 1 > 0 | 2147483647 | 2147483647 + 1 overflows the type int
          --partition | p=bigint(s) - 2 | -9223372036854775807 | Cast an operand to decimal(38,0)
          """)
  void anIntegerThatOverflowsInALoadIsABadRow(
      String option, String expr, String value, String message) throws IOException {
    Finished load = site.load(CREATE, "--max-rejects=1", option, expr, rows("1," + value, "2,3"));

    load.expectSuccess();
    assertThat(load.err()).contains("line 2", message);
    assertThat(site.query("select id from t")).containsExactly("2");
  }

  @Test
  void sqlKeepsHivesAnswer() {
    assertThat(site.run("sql", "-e", "select hour('2026-11-01T16:24:42Z')").expectSuccess())
        .isEqualTo("0\n");
  }

  @Test
  void aFirstFileOfOnlyBadRowsHasItsName() throws IOException {
    site.load(
            CREATE,
            "--max-rejects=1",
            "--partition",
            "f=regexp_extract(INPUT__FILE__NAME, '([a-z]+)[.]csv')",
            site.file("east.csv", "id,s\nmany,a\n"),
            site.file("west.csv", "id,s\n2,b\n"))
        .expectSuccess();
    assertThat(site.folders()).containsExactly("f=west");
  }

  @Test
  void aValueOnWhichAPatternGivesUpIsABadRow() throws IOException {
    String hard = "a".repeat(60);
    List<Object> call =
        List.of(
            CREATE,
            "--where",
            "id > 1 and not s rlike '^(a+)+\\\\1b'",
            "--partition",
            "p=int(regexp_replace(s, '^(x+)+\\\\1y', ''))",
            rows("1,1", "2," + hard, "3,3", "4," + "x".repeat(60), "5,five", "6,6"));
    Finished refused = site.load(call);
    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.err()).contains("line 3", "too many steps");

    site.load(call, "--max-rejects=3").expectSuccess();
    assertThat(site.query("select id from t order by id")).containsExactly("3", "6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nullif(   | , 7)                               | 60   | 0
          if(       | in (id, 2, 3.5), 1, 0)             | 60   | 0
          coalesce( | , 7)                               | 390  | 0
          ''        | + id                               | 390  | 0
          ''        | + id                               | 3000 | 2
          abs(      | )                                  | 3000 | 2
          cast(     | ' as int)'                         | 3000 | 2
          array(    | )                                  | 30   | 2
          int(      | between 0 and 1)                   | 40   | 2
          'case '   | ' when 1 then 1 when 2 then 2 end' | 40   | 2
          """)
  void nestingWorksOrIsRefused(String before, String after, int depth, int status)
      throws IOException {
    String where = before.repeat(depth) + "id " + after.repeat(depth) + " is not null";
    Finished load = site.load(CREATE, "--where", where, rows("1,a"));
    assertThat(load.status()).as(load.err()).isEqualTo(status);
  }

  @Test
  void aDeepTypeIsRefused() throws IOException {
    String column = "a " + "array<".repeat(5000) + "int" + ">".repeat(5000);
    assertThat(site.run("sql", "-e", "create table d (" + column + ")").status()).isEqualTo(2);
    assertThat(site.load("--create", "--columns", column, rows("1,a")).status()).isEqualTo(2);
  }

  private Path rows(String... lines) throws IOException {
    return site.file("in.csv", "id,s\n" + String.join("\n", lines) + "\n");
  }
}
