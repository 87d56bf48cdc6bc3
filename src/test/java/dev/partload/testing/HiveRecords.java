package dev.partload.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** What Hive 4.1.0 answered, as it is kept in the resource folder hive-recorded. */
public final class HiveRecords {
  private HiveRecords() {}

  /** Each line is a JSON object. */
  public static List<String> lines(String file) throws IOException {
    try (InputStream in = HiveRecords.class.getResourceAsStream("/hive-recorded/" + file)) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }
}
