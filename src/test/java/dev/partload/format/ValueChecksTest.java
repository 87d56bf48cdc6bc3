package dev.partload.format;

import static dev.partload.format.Samples.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValueChecksTest {
  private static final Map<String, String> NONE = Map.of();
  private static final Map<String, String> DASHES =
      Map.of("collection.delim", "-", "mapkey.delim", ":");
  private static final Map<String, String> ESCAPED =
      Map.of("escape.delim", "\\", "collection.delim", "-");
  private static final LocalDateTime END_OF_1969 = LocalDateTime.parse("1969-12-31T23:59:59");

  /** A format, properties, a type, a value that passes, one that does not, and why. */
  static List<Arguments> cases() {
    Map<String, Long> nullKey = Collections.singletonMap(null, 1L);
    return List.of(
        arguments("textfile", NONE, "string", "a\tb", "some more text\n", "line break"),
        arguments("textfile", NONE, "varchar(9)", "\002", "a\rb", "line break"),
        arguments("textfile", NONE, "char(4)", "\\N", "\001", "delimiter '\\u0001'"),
        arguments("textfile", Map.of("field.delim", "þ"), "string", "þ", "\001\n", "line break"),
        arguments("textfile", Map.of("field.delim", "-61"), "string", "e", "é", "delimiter"),
        arguments("textfile", NONE, "string", "\\n", "\\N", "null marker"),
        arguments(
            "textfile",
            Map.of("serialization.null.format", ""),
            "string",
            "\\N",
            "",
            "null marker"),
        arguments(
            "textfile", Map.of("serialization.null.format", "-1"), "int", 1L, -1L, "null marker"),
        arguments("textfile", Map.of("serialization.encoding", "GBK"), "string", "西安", "😀", "GBK"),
        arguments(
            "textfile",
            Map.of("field.delim", ",", "serialization.last.column.takes.rest", "true"),
            "string",
            "a,b",
            "\n",
            "line break"),
        arguments("textfile", DASHES, "array<int>", row(1L, 2L), row(1L, -2L), "delimiter '-'"),
        arguments(
            "textfile",
            DASHES,
            "map<string,string>",
            Map.of("a", "b:c"),
            Map.of("a:b", "c"),
            "delimiter ':'"),
        arguments(
            "textfile",
            ESCAPED,
            "struct<s:string,d:date>",
            row("-\n", null),
            row("", LocalDate.EPOCH),
            "delimiter '-'"),
        arguments("textfile", NONE, "array<string>", row("", ""), row(""), "empty array"),
        arguments(
            "textfile",
            NONE,
            "array<int>",
            row(null, null),
            Collections.singletonList(null),
            "read as NULL"),
        arguments("textfile", NONE, "map<string,int>", Map.of("", 1L), nullKey, "NULL key"),
        arguments(
            "textfile",
            Map.of("hive.serialization.decode.binary.as.base64", "false"),
            "binary",
            new byte[] {33},
            new byte[] {65, 65},
            "valid Base64"),
        arguments(
            "textfile",
            Map.of("collection.delim", "1"),
            "array<int>",
            row(1L),
            row(1L, 2L),
            "one delimiter for two levels"),
        arguments(
            "textfile",
            Map.of("collection.delim", "N"),
            "array<int>",
            row(1L, 2L),
            row(1L, null),
            "null marker clashes"),
        arguments(
            "textfile",
            Map.of("serialization.encoding", "Shift_JIS"),
            "string",
            "円",
            "¥",
            "Shift_JIS"),
        arguments("sequencefile", NONE, "string", "a\r\nb", "a\001b", "delimiter"),
        arguments("rctext", NONE, "array<string>", row("\001\n"), row("\002"), "delimiter"),
        arguments("rcfile", NONE, "varchar(3)", " ", "", "empty varchar"),
        arguments("rcfile", NONE, "binary", new byte[1], new byte[0], "empty varchar or binary"),
        arguments(
            "avro",
            NONE,
            "array<timestamp>",
            row(END_OF_1969.withNano(1_000_000)),
            row(END_OF_1969.withNano(1000)),
            "millisecond"),
        arguments("avro", NONE, "map<string,int>", Map.of("", 1L), nullKey, "NULL key"),
        arguments(
            "orc",
            NONE,
            "struct<t:timestamp>",
            row(END_OF_1969.withNano(999_999)),
            row(END_OF_1969.withNano(1_000_000)),
            "a second late"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void refusesOnlyWhatWouldNotComeBack(
      String format,
      Map<String, String> properties,
      String type,
      Object good,
      Object bad,
      String reason) {
    TableFiles table = TableFiles.of(format, "id int, x " + type).with(properties);

    Map<Integer, String> refusals =
        table.refusals(List.of(row(1L, good), row(2L, null), row(3L, bad)));

    assertThat(refusals).containsOnlyKeys(2);
    assertThat(refusals.get(2)).contains(reason);
  }
}
