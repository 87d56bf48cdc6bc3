package dev.partload.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A data set, as one file of UTF-8 text with no header. Scale 1 is about 750 MB.
 *
 * @param nestedParsers DuckDB expressions, with their aliases, that make the nested columns of text
 */
record Rows(
    String name,
    List<Field> columns,
    String delimiter,
    Generator generator,
    List<String> nestedParsers) {
  /** Writes the same bytes every time. */
  interface Generator {
    void write(double scale, Path file) throws IOException;
  }

  Rows(String name, List<Field> columns, String delimiter, Generator generator) {
    this(name, columns, delimiter, generator, List.of());
  }

  Path file(double scale) throws IOException {
    return InputCache.get(name, scale, ".txt", file -> generator.write(scale, file));
  }

  /** What DuckDB selects from, to read these rows from a file or glob. */
  String readByDuckDb(String path) {
    String types =
        columns.stream()
            .map(
                column ->
                    column.name() + ": '" + (column.isNested() ? "string" : column.type()) + "'")
            .collect(joining(", "));
    String text =
        "read_csv('"
            + path
            + "', delim = '"
            + delimiter
            + "', header = false, auto_detect = false, quote = '\"', escape = '\"', columns = {"
            + types
            + "})";
    return nestedParsers.isEmpty()
        ? text
        : "(select * replace (" + String.join(", ", nestedParsers) + ") from " + text + ")";
  }
}
