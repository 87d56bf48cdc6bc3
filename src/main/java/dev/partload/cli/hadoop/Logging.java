package dev.partload.cli.hadoop;

import dev.partload.io.Failures;
import dev.partload.io.Messages;
import dev.partload.io.Secrets;
import java.util.Collections;
import java.util.Enumeration;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Layout;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.varia.NullAppender;

/** Keeps Hadoop's log off the terminal unless it is asked for. */
public final class Logging {
  public enum Detail {
    QUIET,
    VERBOSE
  }

  private Logging() {}

  /** With --verbose, the log4j.properties of the launcher or of the cluster holds. */
  public static void setUp(Detail detail) {
    if (detail == Detail.QUIET) {
      System.setProperty("log4j.defaultInitOverride", "true");
      Logger root = Logger.getRootLogger();
      root.removeAllAppenders();
      root.addAppender(new NullAppender());
      root.setLevel(Level.OFF);
      return;
    }
    for (Object appender : Collections.list(appenders())) {
      if (appender instanceof ConsoleAppender console
          && !(console.getLayout() instanceof Escaping)) {
        console.setLayout(new Escaping(console.getLayout()));
      }
    }
  }

  private static Enumeration<?> appenders() {
    return Logger.getRootLogger().getAllAppenders();
  }

  /** The log holds users' text, such as the names of files. */
  private static final class Escaping extends Layout {
    private final Layout layout;

    Escaping(Layout layout) {
      this.layout = layout;
    }

    @Override
    public String format(LoggingEvent event) {
      String text = layout.format(event);
      if (layout.ignoresThrowable() && event.getThrowableInformation() != null) {
        text += Failures.trace(event.getThrowableInformation().getThrowable());
      }
      StringBuilder escaped = new StringBuilder();
      Secrets.hiddenIn(text)
          .lines()
          .forEach(
              line -> escaped.append(Messages.printable(line.replace('\t', ' '))).append('\n'));
      return escaped.toString();
    }

    @Override
    public boolean ignoresThrowable() {
      return false;
    }

    @Override
    public void activateOptions() {}
  }
}
