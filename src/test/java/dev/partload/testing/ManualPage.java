package dev.partload.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A page of the manual, followed as a reader would follow it.
 *
 * <p>A code block after the words "save this as `NAME`:" is a file. In a {@code console} block, a
 * line that starts with "$ " is a command, and the lines below it are all that it prints. A line of
 * three dots stands for any lines. A command must succeed, unless the next one is {@code echo $?}.
 */
public record ManualPage(Path file) {
  private static final Pattern STEP =
      Pattern.compile(
          "(?<save>[Ss]ave\\s+this\\s+as\\s+`(?<name>[^`]+)`:\n\n```\\w*\n(?<text>(?s:.*?))```\n)"
              + "|```console\n(?<session>(?s:.*?))```\n");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\$ (?<line>(?:.*\\\\\n)*.*)\n(?<shown>(?:(?!\\$ ).*\n)*)");

  /** What differs from run to run: sizes, speeds, commit times, tokens and the user. */
  private static final Pattern VOLATILE =
      Pattern.compile(
          "(?<=totalSize=|rawDataSize=)\\d+|(?<= in )(\\d+ min )?[\\d.]+ s( \\(.*?/s\\))?|(?<=, )[\\d.]+ [kM]?B"
              + "|(?m:^ *(Unfinished: +)?\\d{4}-\\S+Z(?=  ))|\\d{17}\\p{XDigit}{12}"
              + "|(?<= by )\\S+(?=, \\d)");

  /** Whether a command names a server, so that only a test that has started one may run it. */
  public boolean needsServers() throws IOException {
    return STEP.matcher(Files.readString(file))
        .results()
        .anyMatch(step -> step.group().matches("(?s)```console.*(://|\\$ hadoop ).*"));
  }

  /** Follows the page. Where it is out of date, a copy with the real output is left in target. */
  public void follow(ManualShell shell) throws IOException {
    String page = Files.readString(file);
    StringBuilder real = new StringBuilder();
    Matcher step = STEP.matcher(page);
    while (step.find()) {
      String seen = step.group();
      if (step.group("save") != null) {
        shell.save(step.group("name"), step.group("text"));
      } else {
        seen = "```console\n" + replay(step.group("session"), shell) + "```\n";
      }
      step.appendReplacement(real, Matcher.quoteReplacement(seen));
    }
    step.appendTail(real);
    Path copy = Path.of("target/manual").resolve(file);
    Files.deleteIfExists(copy);
    if (!page.contentEquals(real)) {
      Files.createDirectories(copy.getParent());
      Files.writeString(copy, real);
      assertThat(copy).as("%s, as it really runs", file).hasSameTextualContentAs(file);
    }
  }

  private static String replay(String session, ManualShell shell) throws IOException {
    StringBuilder real = new StringBuilder();
    Matcher command = COMMAND.matcher(session);
    while (command.find()) {
      Finished run = shell.run(command.group("line"));
      String shown = command.group("shown");
      real.append("$ ").append(command.group("line")).append('\n');
      real.append(shows(shown, run.out()) ? shown : run.out());
      if (run.status() != 0 && !session.startsWith("$ echo $?\n", command.end())) {
        real.append("$ echo $?\n").append(run.status()).append('\n');
      }
    }
    return real.toString();
  }

  private static boolean shows(String shown, String printed) {
    String pattern =
        steady(shown).stream()
            .map(line -> line.equals("...") ? "(?s:.*\n)?" : Pattern.quote(line) + "\n")
            .collect(joining());
    return steady(printed).stream().map(line -> line + "\n").collect(joining()).matches(pattern);
  }

  private static List<String> steady(String output) {
    return output
        .lines()
        .map(line -> VOLATILE.matcher(line).replaceAll("~").stripTrailing())
        .toList();
  }
}
