package dev.partload.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What a whole process took.
 *
 * @param cpuSeconds user and system time, which other work on the machine disturbs least
 * @param peakBytes its largest resident size
 */
record Cost(double seconds, double cpuSeconds, double peakBytes, double outputBytes) {
  static Cost median(List<Cost> runs) {
    return new Cost(
        median(runs, Cost::seconds),
        median(runs, Cost::cpuSeconds),
        median(runs, Cost::peakBytes),
        median(runs, Cost::outputBytes));
  }

  private static double median(List<Cost> runs, ToDoubleFunction<Cost> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
