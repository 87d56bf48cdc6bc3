package dev.partload.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A library whose jar has no licence needs a row in src/licenses/README.md. */
class LicensesIT {
  private static final Pattern TEXT = Pattern.compile("[\\w.-]+[.]txt");

  /** For each library in that table, the files of its texts. */
  private static final Map<String, List<String>> SUPPLIED = new HashMap<>();

  private static List<String> archive;

  @BeforeAll
  static void read() throws IOException {
    for (String row : Files.readAllLines(Path.of("src/licenses/README.md"), UTF_8)) {
      List<String> texts = TEXT.matcher(row).results().map(MatchResult::group).toList();
      if (!texts.isEmpty()) {
        SUPPLIED.put(row.split(" ", -1)[1], texts);
      }
    }
    archive =
        Finished.run(new ProcessBuilder("tar", "-tzf", ArchiveIT.file()))
            .expectSuccess()
            .lines()
            .map(name -> name.substring(name.indexOf('/') + 1))
            .toList();
  }

  @Test
  void theArchiveHasALicenceForEveryJarAndNoneIsSuppliedInVain() {
    List<String> without = new ArrayList<>();
    for (String jar : archive) {
      // The SDK's modules are in one jar, and S3's stands for them.
      String library = jar.replace("aws-sdk", "s3").replaceAll("^lib/|(-\\d[\\d.-]*)?[.]jar$", "");
      if (jar.matches("lib/.*[.]jar")
          && !library.equals("partload")
          && !hasOwnLicence(archive, "licenses/", library)) {
        without.add(library);
      }
    }

    assertThat(without).containsExactlyInAnyOrderElementsOf(SUPPLIED.keySet());
    assertThat(archive).containsAll(suppliedTexts("licenses/"));
  }

  @Test
  void theJobJarHasThoseOfTheLibrariesInItAndTheirNotices() throws IOException {
    try (JarFile jar = new JarFile(JobJar.FILE)) {
      List<String> names = jar.stream().map(JarEntry::getName).toList();

      assertThat(names).containsAll(suppliedTexts("META-INF/licenses/"));
      assertThat(List.of("avro", "caffeine", "iceberg-core", "orc-core", "parquet-column", "s3"))
          .allMatch(library -> hasOwnLicence(names, "META-INF/licenses/", library));
      assertThat(names).anyMatch(name -> name.matches("META-INF/licenses/iceberg-core-.*/NOTICE"));
    }
  }

  private static boolean hasOwnLicence(List<String> files, String folder, String library) {
    Pattern text = Pattern.compile(Pattern.quote(folder + library) + "-\\d[^/]*/.*LICENSE[^/]*");
    return files.stream().anyMatch(text.asMatchPredicate());
  }

  private static List<String> suppliedTexts(String folder) {
    return SUPPLIED.values().stream().flatMap(List::stream).map(text -> folder + text).toList();
  }
}
