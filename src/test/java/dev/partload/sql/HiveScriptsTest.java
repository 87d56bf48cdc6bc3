package dev.partload.sql;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HiveScriptsTest {
  @ParameterizedTest
  @MethodSource("dev.partload.sql.HiveScripts#names")
  void printsWhatHiveDid(String name, @TempDir Path root) throws IOException {
    HiveScripts.check(name, root, List.of("--warehouse", root.resolve("warehouse")));
  }
}
