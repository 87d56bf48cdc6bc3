package dev.partload.delimited;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports for which more than their text matters. */
class ExportedFilesTest {
  private static final String SPARKS = "part-00000-3f2b8c1e-7a41-4c55-9d0e-5b6a7c8d9e0f-c000.csv";

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path root) {
    site = new Site(root);
  }

  @Test
  void doubledBackslashesInAFileOfSparksAreNotGuessed() throws IOException {
    Path file = site.file(SPARKS, "id,v\n1,C:\\temp\n2,\"C:\\\\a, b\"\n");

    Finished load = site.load("--create", file);
    assertThat(load.status()).isEqualTo(3);
    assertThat(load.err()).contains("line 3", "--dialect spark", "--escape none");

    site.load("--create", "--dialect", "spark", file).expectSuccess();
    assertThat(site.rows()).containsExactly("1|C:\\temp", "2|C:\\a, b");
    site.load("--overwrite", "--escape", "none", file).expectSuccess();
    assertThat(site.rows()).containsExactly("1|C:\\temp", "2|C:\\\\a, b");
  }

  @Test
  void backslashesThatSparkWouldNotWriteAreText() throws IOException {
    site.load(
            "--create",
            site.file(SPARKS, "id,v\n1,\"\\\\host\\a, b\"\n2,\"\"\"\\\\\"\"\"\n3,\\\\\n"),
            site.file("standard.csv", "id,v\n4,\"\\\\, b\"\n"))
        .expectSuccess();

    assertThat(site.rows())
        .containsExactly("1|\\\\host\\a, b", "2|\"\\\\\"", "3|\\\\", "4|\\\\, b");
  }

  @Test
  void mendedRowsLoadWholeWithTheSameFooterOption() throws IOException {
    Path file = site.file("in.csv", "id,n\n1,1\n2,two\n3,two\nend\nof file\n");
    site.load("--create", "--columns=id int, n int", "--skip-footer=2", "--max-rejects=2", file)
        .expectSuccess();
    Path reasons = Path.of(site.report().string("rejects").replace("file:", ""));
    String mended = Files.readString(reasons.resolveSibling("records.txt")).replace("two", "2");

    site.load("--skip-footer=2", site.file("mended.csv", mended)).expectSuccess();

    assertThat(site.rows()).containsExactlyInAnyOrder("1|1", "2|2", "3|2");
  }
}
