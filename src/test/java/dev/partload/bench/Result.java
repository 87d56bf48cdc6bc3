package dev.partload.bench;

import java.util.List;

/** The medians of a race: partload's, then its rival's if it had one. */
record Result(String title, List<Side> sides) {
  record Side(String name, Cost cost) {}

  boolean hasRival() {
    return sides.size() > 1;
  }

  /** The rival's time over partload's: above 1, partload is the faster. */
  double ratio() {
    return sides.get(1).cost.seconds() / sides.get(0).cost.seconds();
  }
}
