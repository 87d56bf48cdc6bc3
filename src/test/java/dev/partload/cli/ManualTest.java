package dev.partload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.expr.Functions;
import dev.partload.testing.ManualPage;
import dev.partload.testing.ManualShell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual true to the product. */
class ManualTest {
  @ParameterizedTest
  @MethodSource
  void theCommandsPrintWhatThePageShows(Path page, @TempDir Path folder) throws IOException {
    new ManualPage(page).follow(new ManualShell(folder));
  }

  static List<Path> theCommandsPrintWhatThePageShows() throws IOException {
    List<Path> local = new ArrayList<>();
    for (Path page : pages()) {
      if (Files.readString(page).contains("```console") && !new ManualPage(page).needsServers()) {
        local.add(page);
      }
    }
    return local;
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      for (String link : all("]\\((?!https?:)([^) ]+)\\)", prose(page))) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        if (Files.notExists(target) || (parts.length > 1 && !anchors(target).contains(parts[1]))) {
          broken.add(page + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReferenceListsTheOptionsOfEveryCommandAndNoOthers() throws IOException {
    List<String> options =
        Partload.COMMANDS.stream()
            .flatMap(name -> Partload.command(name).allFlags().stream())
            .map(Flag::toString)
            .toList();
    List<String> listed = new ArrayList<>();
    for (String cell : all("(?m)^\\| (`-.*?) \\| ", prose(Path.of("docs/reference/options.md")))) {
      listed.addAll(all("`(--?[\\w-]+)", cell));
    }
    assertThat(listed).hasSameElementsAs(options);
  }

  @Test
  void everyFunctionIsInTheReference() throws IOException {
    String reference = Files.readString(Path.of("docs/reference/functions.md"));
    assertThat(Functions.names())
        .filteredOn(name -> name.matches("\\w+"))
        .allSatisfy(
            name -> assertThat(reference).containsPattern("(?i)`(\\[NOT] )?" + name + "[(` ]"));
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(Path.of("docs"))) {
      return Stream.concat(Stream.of(Path.of("README.md"), Path.of("CHANGELOG.md")), docs)
          .filter(path -> path.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  /** As GitHub makes them of headings. */
  private static List<String> anchors(Path page) throws IOException {
    return all("(?m)^#+ (.*)", prose(page)).stream()
        .map(text -> text.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String prose(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?s)```.*?```", "");
  }

  private static List<String> all(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
