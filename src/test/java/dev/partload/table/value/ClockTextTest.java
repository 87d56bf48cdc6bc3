package dev.partload.table.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClockTextTest {
  @ParameterizedTest
  @CsvSource({
    "00:00:00, 00:00:00",
    "9:05, 09:05:00",
    "23:59:59.999999, 23:59:59.999999",
    "14:20:00.500, 14:20:00.5",
    "2:20 PM, 14:20:00",
    "12:00am, 00:00:00",
    "12:30:01.25 pm, 12:30:01.25"
  })
  void eachTimeHasOneSpelling(String given, String printed) {
    assertThat(new String(ClockText.print(nanos(given) / 1000), UTF_8)).isEqualTo(printed);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "1",
        "am",
        " pm",
        "24:00",
        "10:60",
        "10:00:60",
        "10:0",
        "10:00:",
        "10:00:00.",
        "10:00.5",
        "10:00:00.1234567891",
        "10:00:00Z",
        "13:00 PM",
        "0:10 AM",
        "10:00 xm",
        "-1:00",
        "10:00:00.-1",
        "100000"
      })
  void otherTextsAreNoTime(String given) {
    assertThat(nanos(given)).isEqualTo(ClockText.NO_TIME);
  }

  private static long nanos(String text) {
    return ClockText.nanos(text.getBytes(UTF_8), 0, text.length());
  }
}
