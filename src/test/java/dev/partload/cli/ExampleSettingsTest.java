package dev.partload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleSettingsTest {
  private static final Path EXAMPLES = Path.of("conf/partload-site.xml");

  /**
   * System properties of the launcher, keys of tables and files, and what the driver tells tasks.
   */
  private static final String NO_SETTING =
      "partload\\.(launcher|screen|columns|compression|nanos|floats|ledger|token|operation|time\\..*|feed\\..*|dropped\\.columns|renaming\\.to|internal\\..*)";

  @Test
  void everySettingOfOursHasAnExample() throws IOException {
    StringBuilder code = new StringBuilder();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        code.append(Files.readString(file));
      }
    }

    assertThat(matches("<name>(partload\\..*?)</name>", Files.readString(EXAMPLES)))
        .hasSameElementsAs(
            matches("\"(partload\\.[a-z0-9.]+)\"", code.toString()).stream()
                .filter(name -> !name.matches(NO_SETTING))
                .toList());
  }

  @Test
  void aLoadTakesTheExamples(@TempDir Path root) throws IOException {
    Site site = new Site(root);
    List<String> usable =
        matches("(?s)(<property>.*?</property>)", Files.readString(EXAMPLES)).stream()
            .filter(property -> !property.matches("(?s).*(kerberos|tmp\\.dir|metastore\\.uris).*"))
            .toList();
    Path settings =
        site.file("settings.xml", "<configuration>" + String.join("", usable) + "</configuration>");

    site.load("-conf", settings, "--create", "--partition", "city", "examples/trips.csv")
        .expectSuccess();

    assertThat(site.rows()).hasSize(9);
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
