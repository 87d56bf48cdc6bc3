package dev.partload.delimited.token;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.partload.delimited.Reading;
import dev.partload.delimited.options.ReadOptions;
import dev.partload.input.Reject;
import dev.partload.input.RowCounts;
import dev.partload.io.FileRange;
import dev.partload.io.InputFile;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tokenizer and the splits, against FastCSV. */
class TokenizerPropertyTest {
  private static final List<Column> COLUMNS = Column.parseList("a string, b string, c string");
  private static final String[] PIECES = {
    "x", "yz", ",", "\"", "\n", "\r\n", " ", "é", "西", "1,2,3\n", "\",\"", "\t"
  };

  /** With a marker that never comes, an empty field is an empty string, as it is for FastCSV. */
  private static final ReadOptions OPTIONS =
      ReadOptions.builder()
          .delimiter(",")
          .quote("\"")
          .header(ReadOptions.Header.ABSENT)
          .nulls(List.of("none"))
          .build();

  @TempDir Path folder;

  @Test
  void agreesWithFastCsvAtEverySplitOffset() throws IOException {
    Random random = new Random(2);
    Reading reading = new Reading(OPTIONS, COLUMNS);
    int splits = 0;
    for (int round = 0; round < 25; round++) {
      String text = csv(random, 6);
      InputFile file = Reading.file(folder, "in.csv", text);
      List<List<String>> expected = fastCsv(text);
      for (long at = 1; at < file.length(); at++, splits++) {
        reading.rows.clear();
        reading.read(List.of(new FileRange(file, 0, at), new FileRange(file, at, file.length())));
        assertThat(reading.rows).as("%s split at %d", text, at).isEqualTo(expected);
        assertThat(reading.checksum).isEqualTo(Reading.checksum(text));
      }
    }
    assertThat(reading.rejects).isEmpty();
    assertThat(reading.brokenChains).as("wrong guesses").isBetween(1, splits / 10);
  }

  @Test
  void agreesWithFastCsvAcrossWindowsAndBuffers() throws IOException {
    String text = csv(new Random(3), 40_000);
    Reading reading =
        new Reading(OPTIONS, COLUMNS).read(Reading.file(folder, "in.csv", text), 300_001);
    assertThat(reading.rows.equals(fastCsv(text))).isTrue();
    assertThat(reading.checksum).isEqualTo(Reading.checksum(text));
    assertThat(reading.brokenChains).isZero();
  }

  @Test
  void agreesWithFastCsvWhereverTheBufferEnds() throws IOException {
    String awkward = "\"a\"\"\",b,\"c\r\nd\"\r\n";
    Reading reading = new Reading(OPTIONS, COLUMNS);
    for (int shift = 0; shift < awkward.length(); shift++) {
      String text =
          ("x".repeat(1019) + ",y,z\n").repeat(255)
              + "x".repeat(1019 - shift)
              + ",y,z\n"
              + awkward.repeat(2);
      reading.rows.clear();
      reading.read(Reading.file(folder, "in.csv", text), Long.MAX_VALUE);
      assertThat(reading.rows.subList(256, reading.rows.size()))
          .as("shift %d", shift)
          .isEqualTo(fastCsv(awkward.repeat(2)));
    }
  }

  @Test
  void findsAByteThatIsNoUtf8AfterAnyStretchOfAscii() throws IOException {
    byte[] ascii = ("x".repeat(94) + ",y,zz\n").repeat(6000).getBytes(UTF_8);
    for (int line :
        new int[] {200, 655, 656, 657, 1024, 1025, 1311, 2621, 2622, 2623, 5243, 6000}) {
      byte[] text = ascii.clone();
      text[100 * line - 2] = (byte) 0xff;
      Reading reading =
          new Reading(OPTIONS, COLUMNS).read(Reading.file(folder, "in.csv", text), Long.MAX_VALUE);

      assertThat(reading.messages)
          .singleElement()
          .asString()
          .contains("line " + line, Reject.UNDECODABLE);
      assertThat(reading.rows).hasSize(5999);
    }
  }

  @Test
  void isNotMisledByRowsInsideQuotes() throws IOException {
    String text = ("1,\"top\n" + "2,decoy,wrong\n".repeat(300) + "end\",a\n").repeat(40);
    Reading reading =
        new Reading(OPTIONS, COLUMNS).read(Reading.file(folder, "in.csv", text), 10_000);
    assertThat(reading.rows).isEqualTo(fastCsv(text));
    assertThat(reading.brokenChains).isZero();
  }

  @Test
  void numbersLinesAcrossSplitsAndLineBreaksInFields() throws IOException {
    InputFile file =
        Reading.file(folder, "in.csv", "Title\n\nid,v\r\n1,\"a\r\nb\"\n\nx,c\n2,\"\n\nd\"\n3\n4,e");
    for (int size = 1; size < file.length(); size++) {
      Reading reading = Reading.of(List.of(file), "id int, v string", ReadOptions.builder(), size);
      assertThat(reading.messages)
          .map(message -> message.replaceAll("[:,] [^l].*", ""))
          .containsExactly("in.csv, line 7", "in.csv, line 11");
      assertThat(reading.counts).isEqualTo(new RowCounts(5, 1, 0, 0, 0, 0));
    }
  }

  private static String csv(Random random, int rows) {
    String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < rows; row++) {
      text.append(field(random)).append(",k").append(row).append(',').append(field(random));
      text.append(row < rows - 1 || random.nextBoolean() ? lineEnd : "");
    }
    return text.toString();
  }

  private static String field(Random random) {
    StringBuilder pieces = new StringBuilder();
    for (int count = random.nextInt(5); count > 0; count--) {
      pieces.append(PIECES[random.nextInt(PIECES.length)]);
    }
    String value = pieces.toString();
    boolean needsQuotes = value.startsWith("\"") || value.contains(",") || value.contains("\n");
    return needsQuotes || random.nextInt(4) == 0 ? '"' + value.replace("\"", "\"\"") + '"' : value;
  }

  private static List<List<String>> fastCsv(String text) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(text)) {
      reader.forEach(record -> rows.add(record.getFields()));
    }
    return rows;
  }
}
