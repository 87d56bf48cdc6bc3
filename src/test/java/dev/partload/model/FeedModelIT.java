package dev.partload.model;

import dev.partload.commit.InMemory;
import dev.partload.testing.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded histories of a feed. The variable MODEL_SEEDS, such as 100-200, runs others. */
class FeedModelIT {
  static IntStream seeds() {
    String[] range = System.getenv().getOrDefault("MODEL_SEEDS", "0-6").split("-", -1);
    return IntStream.range(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theTableHoldsWhatTheModelDoes(int seed, @TempDir(factory = InMemory.class) Path root)
      throws IOException {
    live(new FeedHistory(new Site(root), FeedHistory.Kind.HIVE, seed, Integer.MAX_VALUE), 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void alsoIfCommandsAreKilled(int seed, @TempDir(factory = InMemory.class) Path root)
      throws IOException {
    live(new FeedHistory(new Site(root), FeedHistory.Kind.HIVE, seed, 4), 14);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void andSoDoesAnIcebergTable(int seed, @TempDir(factory = InMemory.class) Path root)
      throws IOException {
    boolean kills = seed % 3 == 2;
    live(
        new FeedHistory(
            new Site(root), FeedHistory.Kind.ICEBERG, seed, kills ? 4 : Integer.MAX_VALUE),
        kills ? 12 : 30);
  }

  private static void live(FeedHistory history, int steps) throws IOException {
    for (int step = 0; step < steps; step++) {
      history.step();
    }
  }
}
