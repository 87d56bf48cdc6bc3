package dev.partload.bench;

import dev.partload.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Runs one entrant again and again under GNU time, each time from the same files. */
final class Lane implements AutoCloseable {
  private final Entrant entrant;
  private final Path root = Files.createTempDirectory("partload-bench-").toRealPath();
  private final Path start = root.resolve("start");
  private final Path folder = root.resolve("work");
  private final List<Cost> costs = new ArrayList<>();
  private String printed;

  Lane(Entrant entrant) throws IOException {
    this.entrant = entrant;
  }

  void prepare() throws IOException {
    // It is made where it will be used, because a catalog holds absolute paths.
    entrant.prepare(Files.createDirectory(folder));
    Files.move(folder, start);
  }

  void run() throws IOException {
    Jvm.run(List.of("rm", "-rf", folder.toString()));
    Jvm.run(List.of("cp", "-a", start.toString(), folder.toString()));
    Path usage = root.resolve("usage");
    List<String> command =
        new ArrayList<>(List.of("time", "-o", usage.toString(), "-f", "%e %U %S %M"));
    command.addAll(entrant.command(folder));
    ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
    process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    // Or this run would pay for writing what the last one left in the page cache.
    Jvm.run(List.of("sync", "--file-system", root.toString()));
    printed = Finished.run(process).expectSuccess();
    double[] used =
        Stream.of(Files.readString(usage).strip().split(" "))
            .mapToDouble(Double::parseDouble)
            .toArray();
    costs.add(
        new Cost(
            used[0], used[1] + used[2], used[3] * 1024, dataBytes(folder.resolve(Entrant.TABLE))));
  }

  void checkLastRun() throws IOException {
    entrant.check(folder, printed);
  }

  Result.Side result() {
    return new Result.Side(entrant.name(), Cost.median(costs));
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(root.toFile());
  }

  private static long dataBytes(Path table) throws IOException {
    if (Files.notExists(table)) {
      return 0;
    }
    try (Stream<Path> files = Files.walk(table)) {
      return files
          .filter(
              file ->
                  Files.isRegularFile(file) && !("/" + table.relativize(file)).matches(".*/[._].*"))
          .mapToLong(file -> file.toFile().length())
          .sum();
    }
  }
}
