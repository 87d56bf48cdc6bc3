package dev.partload.model;

import dev.partload.io.Json;
import dev.partload.target.log.JournalFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Takes from a table's receipts and index what the first release did not yet write. */
final class FirstReleaseReceipts {
  private FirstReleaseReceipts() {}

  /** The inputs must have been plain text. */
  static void revertTo(Path table) throws IOException {
    Files.delete(table.resolve(".partload/index/undigested"));
    try (Stream<Path> files = Files.walk(table.resolve(".partload"))) {
      for (Path file :
          files
              .filter(path -> path.endsWith("receipt") || path.getParent().endsWith("index"))
              .toList()) {
        revert(file);
      }
    }
  }

  private static void revert(Path path) throws IOException {
    JournalFile file = JournalFile.of(path.toString(), Files.readAllBytes(path));
    Json header = file.header();
    List<Json> lines = file.lines(FirstReleaseReceipts::reverted);
    int byText = header.has("texts") ? (int) header.number("texts") : 0;
    Files.write(
        path,
        JournalFile.bytes(
            header.put("texts", null), lines.subList(0, lines.size() - byText), line -> line));
  }

  private static Json reverted(Json line) throws IOException {
    return new Json()
        .put("file", line.string("file"))
        .put("length", line.number("length"))
        .put("modified", line.number("modified"))
        .put("crc32c", Long.parseLong(line.string("checksum").substring(0, 8), 16))
        .put("selection", line.string("selection"))
        .put("token", line.string("token"));
  }
}
