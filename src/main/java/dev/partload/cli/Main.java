package dev.partload.cli;

import dev.partload.cli.hadoop.HadoopStart;

/** Where {@code scripts/partload} and {@code hadoop jar} start. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    HadoopStart.openJars();
    Terminal terminal = Terminal.ofThisProcess();
    int status = Partload.run(terminal, args);
    terminal.out().flush();
    System.exit(status);
  }
}
