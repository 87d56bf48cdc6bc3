package dev.partload.bench;

import dev.partload.testing.Peer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Keeps generated inputs outside the checkout, by name and scale. */
final class InputCache {
  static final Path FOLDER = Peer.CACHE.resolveSibling("partload-bench");

  interface Maker {
    void make(Path fileOrFolder) throws IOException;
  }

  private InputCache() {}

  static Path get(String name, double scale, String suffix, Maker maker) throws IOException {
    Path input = FOLDER.resolve(name + "-" + spell(scale) + suffix);
    if (Files.notExists(input)) {
      System.err.println("Generating " + input);
      Path unfinished = Files.createDirectories(FOLDER).resolve(input.getFileName() + ".part");
      FileUtils.deleteQuietly(unfinished.toFile());
      maker.make(unfinished);
      Files.move(unfinished, input);
    }
    return input;
  }

  static String spell(double scale) {
    return BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
  }
}
