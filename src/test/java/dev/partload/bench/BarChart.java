package dev.partload.bench;

import java.util.List;
import java.util.Locale;

/**
 * Results as SVG: a bar for each side's time, where the slower side of a race has the full width.
 */
final class BarChart {
  private static final int WIDTH = 760;
  private static final int BARS_START = 210;
  private static final int LONGEST_BAR = 380;
  private static final int TOP = 44;
  private static final int BAR_PITCH = 16;
  private static final int RACE_PITCH = 42;
  private static final List<String> COLOURS = List.of("#0969da", "#afb8c1");

  private final StringBuilder svg = new StringBuilder();

  private BarChart() {}

  static String of(List<Result> results) {
    List<Result> races = results.stream().filter(Result::hasRival).toList();
    BarChart chart = new BarChart();
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12' fill='#1f2328'>",
        WIDTH, TOP + races.size() * RACE_PITCH);
    // A background of its own keeps the text readable on a dark page.
    chart.add("<rect width='100%%' height='100%%' fill='white'/>");
    chart.add(
        "<text x='%d' y='24' font-weight='bold'>Time of the whole process. Shorter is better.</text>",
        BARS_START);
    for (int i = 0; i < races.size(); i++) {
      chart.addRace(races.get(i), TOP + i * RACE_PITCH);
    }
    chart.add("</svg>");
    return chart.svg.toString();
  }

  private void addRace(Result race, int top) {
    add(
        "<text x='%d' y='%d' text-anchor='end'>%s</text>",
        BARS_START - 10, top + BAR_PITCH + 3, race.title());
    double slowest =
        race.sides().stream().mapToDouble(side -> side.cost().seconds()).max().orElseThrow();
    for (int i = 0; i < race.sides().size(); i++) {
      Result.Side side = race.sides().get(i);
      long length = Math.round(LONGEST_BAR * side.cost().seconds() / slowest);
      int y = top + i * BAR_PITCH;
      add(
          "<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>",
          BARS_START, y, length, BAR_PITCH - 2, COLOURS.get(i));
      add(
          "<text x='%d' y='%d'>%s %.1f s</text>",
          BARS_START + length + 6, y + BAR_PITCH - 5, side.name(), side.cost().seconds());
    }
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }
}
