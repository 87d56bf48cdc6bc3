package dev.partload.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.expr.Functions;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentationTest {
  @Test
  void theTutorialsCommandsPrintWhatItShows(@TempDir Path root) throws IOException {
    String tutorial = Files.readString(Path.of("docs/guide/hiveql-tutorial.md"));
    Site site = new Site(root);
    List<MatchResult> files = all("(?s)Save this as `(.*?)`:\n\n```\\w+\n(.*?)```", tutorial);
    for (MatchResult file : files) {
      site.file(file.group(1), file.group(2));
    }
    List<MatchResult> commands = all("(?m)^\\$ partload sql (.*)\n((?:[^$`].*\n)*)", tutorial);
    assertThat(commands).hasSize(6);
    for (MatchResult command : commands) {
      List<String> words = new ArrayList<>();
      for (MatchResult word : all("\"[^\"]*\"|\\S+", command.group(1))) {
        String text = word.group().replace("\"", "");
        for (MatchResult file : files) {
          text = text.replace(file.group(1), root.resolve(file.group(1)).toString());
        }
        words.add(text);
      }
      assertThat(site.run("sql", words).expectSuccess())
          .as(command.group(1))
          .isEqualTo(command.group(2));
    }
  }

  @Test
  void everyFunctionIsInTheReference() throws IOException {
    String reference = Files.readString(Path.of("docs/reference/functions.md"));
    assertThat(Functions.names())
        .filteredOn(name -> name.matches("\\w+"))
        .allSatisfy(
            name -> assertThat(reference).containsPattern("(?i)`(\\[NOT] )?" + name + "[(` ]"));
  }

  private static List<MatchResult> all(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().toList();
  }
}
