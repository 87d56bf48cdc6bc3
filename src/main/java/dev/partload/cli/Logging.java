package dev.partload.cli;

import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.varia.NullAppender;

/** Keeps Hadoop's log off the terminal unless it is asked for. */
final class Logging {
  enum Detail {
    QUIET,
    VERBOSE
  }

  private Logging() {}

  /** With --verbose, the log4j.properties of the launcher or of the cluster holds. */
  static void setUp(Detail detail) {
    if (detail == Detail.QUIET) {
      System.setProperty("log4j.defaultInitOverride", "true");
      Logger root = Logger.getRootLogger();
      root.removeAllAppenders();
      root.addAppender(new NullAppender());
      root.setLevel(Level.OFF);
    }
  }
}
