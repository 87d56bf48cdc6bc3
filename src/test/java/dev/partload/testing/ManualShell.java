package dev.partload.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.partload.cli.Partload;
import dev.partload.cli.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/**
 * The terminal in which a {@link ManualPage} is followed. Its folder holds the examples, and the
 * pages call it /data. Bash runs the commands, apart from the programs that run in this JVM.
 */
public final class ManualShell {
  private static final Set<String> OUTPUT_OPTIONS = Set.of("--rejects", "--report", "--location");

  private final Site site;
  private final Map<String, Program> programs = new HashMap<>();
  private final Map<String, String> realNames = new LinkedHashMap<>();
  private int lastStatus;

  /** Takes the words after its name. */
  public interface Program {
    Finished run(List<String> arguments) throws IOException;
  }

  public ManualShell(Path folder) throws IOException {
    site = new Site(Files.createDirectories(folder).toRealPath());
    FileUtils.copyDirectory(Path.of("examples").toFile(), folder.resolve("examples").toFile());
    with("partload", this::partload).with("duckdb", this::duckDb);
  }

  public ManualShell with(String name, Program program) {
    programs.put(name, program);
    return this;
  }

  /** Has a server that the test started stand in for one that the page names. */
  public ManualShell standIn(String shown, String real) {
    realNames.put(shown, real);
    return this;
  }

  void save(String name, String text) throws IOException {
    site.file(name, text);
  }

  /** Standard error is part of the result's output. */
  Finished run(String shownLine) throws IOException {
    String line = shownLine;
    for (Map.Entry<String, String> name : realNames.entrySet()) {
      line = line.replace(name.getKey(), name.getValue());
    }
    Program program = programs.get(line.split(" ", 2)[0]);
    Finished run = program == null ? bash(line) : program.run(arguments(line));
    lastStatus = run.status();
    String printed = (run.err() + run.out()).replace(site.root().toString(), "/data");
    for (Map.Entry<String, String> name : realNames.entrySet()) {
      printed = printed.replace(name.getValue(), name.getKey());
    }
    return new Finished(lastStatus, printed, "");
  }

  /**
   * Runs the command line in this JVM, on the warehouse in the folder unless it names a catalog.
   */
  public Finished partload(List<String> arguments) {
    List<String> words = new ArrayList<>(arguments);
    if (words.stream().noneMatch(word -> word.matches("--(warehouse|metastore|catalog)"))) {
      words.addAll(List.of("--warehouse", site.warehouse().toString()));
    }
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream both = new PrintStream(printed, true, UTF_8);
    Terminal terminal = new Terminal(InputStream.nullInputStream(), both, both, false, 0);
    int status = Partload.run(terminal, words.toArray(String[]::new));
    return new Finished(status, printed.toString(UTF_8), "");
  }

  /** As {@code duckdb -list -noheader -c QUERY}. */
  private Finished duckDb(List<String> arguments) {
    String query = arguments.get(3).replace("'warehouse/", "'" + site.warehouse() + "/");
    return new Finished(
        0, DuckDb.query(query).stream().map(row -> row + "\n").collect(joining()), "");
  }

  /** A JVM cannot change its folder, so the words that are paths become absolute. */
  private List<String> arguments(String line) throws IOException {
    String[] words = bash("printf '%s\\0' " + line).expectSuccess().split("\0", -1);
    List<String> arguments = new ArrayList<>();
    for (int at = 1; at < words.length - 1; at++) {
      String word = words[at];
      boolean isPath =
          word.matches("\\w[\\w./=-]*")
              && (OUTPUT_OPTIONS.contains(words[at - 1])
                  || Files.exists(site.root().resolve(word)));
      arguments.add(isPath ? site.root().resolve(word).toString() : word);
    }
    return arguments;
  }

  private Finished bash(String line) throws IOException {
    return Finished.run(
        new ProcessBuilder("bash", "-c", "(exit " + lastStatus + "); " + line)
            .directory(site.root().toFile()));
  }
}
