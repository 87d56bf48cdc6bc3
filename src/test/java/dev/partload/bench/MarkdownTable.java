package dev.partload.bench;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Results as a table, with partload's figure and then the rival's in each cell. */
final class MarkdownTable {
  static final String HEAD =
      """
      | race | rival | seconds | ratio | CPU seconds | peak memory, MB | output, MB |
      | --- | --- | ---: | ---: | ---: | ---: | ---: |
      """;

  private MarkdownTable() {}

  static String of(List<Result> results) {
    return results.stream().map(MarkdownTable::row).collect(joining("", HEAD, ""));
  }

  static String row(Result result) {
    List<String> cells =
        List.of(
            result.title(),
            result.hasRival() ? result.sides().get(1).name() : "",
            pair(result, 2, Cost::seconds),
            result.hasRival() ? number(result.ratio(), 2) : "",
            pair(result, 1, Cost::cpuSeconds),
            pair(result, 0, cost -> cost.peakBytes() / 1e6),
            pair(result, 0, cost -> cost.outputBytes() / 1e6));
    return "| " + String.join(" | ", cells) + " |\n";
  }

  static String number(double value, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  private static String pair(Result result, int decimals, ToDoubleFunction<Cost> figure) {
    return result.sides().stream()
        .map(side -> number(figure.applyAsDouble(side.cost()), decimals))
        .collect(joining(" / "));
  }
}
