package dev.partload.cli;

/** Sizes and times for people to read. */
final class Units {
  private static final String[] SIZES = {"kB", "MB", "GB", "TB", "PB"};

  private Units() {}

  static String bytes(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    int unit = 0;
    double value = bytes / 1000.0;
    while (value >= 999.5 && unit < SIZES.length - 1) {
      value /= 1000;
      unit++;
    }
    return rounded(value) + " " + SIZES[unit];
  }

  static String duration(double seconds) {
    long whole = Math.round(seconds);
    if (whole < 60) {
      return rounded(seconds) + " s";
    }
    return whole < 3600
        ? whole / 60 + " min " + whole % 60 + " s"
        : whole / 3600 + " h " + whole % 3600 / 60 + " min";
  }

  /** With one decimal below 10, unless that is 0. */
  private static String rounded(double value) {
    long tenths = Math.round(value * 10);
    return tenths >= 100 || tenths % 10 == 0
        ? Long.toString(Math.round(value))
        : tenths / 10 + "." + tenths % 10;
  }
}
