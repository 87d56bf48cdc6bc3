package dev.partload.target.log;

import dev.partload.io.Json;
import dev.partload.target.FileOrigins;
import dev.partload.target.LoadedFile;
import dev.partload.target.Portion;
import dev.partload.target.RunList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.StringTokenizer;

/** The file beside a receipt that says which input the rows of each data file came from. */
public final class OriginsFile {
  public static final String NAME = "origins";

  /** One data file. */
  public record Entry(String partition, String file, long rows, FileOrigins origins) {}

  private OriginsFile() {}

  /** For a commit that knew no origins: any of its files can hold rows of any of its inputs. */
  public static RunList anyOf(List<LoadedFile> inputs) {
    List<Portion> portions = new ArrayList<>();
    RunList runs = new RunList(portions);
    for (LoadedFile input : inputs) {
      if (input.gaveRows() && input.portion().token().equals(input.token())) {
        runs.append(portions.size(), -1, true);
        portions.add(input.portion());
      }
    }
    return runs;
  }

  /** A run is written as the number of its portion, a colon, its rows, and ! if it ends open. */
  public static byte[] bytes(List<Entry> entries) {
    IdentityHashMap<List<Portion>, Integer> offsets = new IdentityHashMap<>();
    List<Json> portions = new ArrayList<>();
    List<Json> lines = new ArrayList<>();
    for (Entry entry : entries) {
      RunList runs = entry.origins().runs();
      if (offsets.putIfAbsent(runs.portions(), portions.size()) == null) {
        runs.portions().forEach(portion -> portions.add(portion.json()));
      }
      int offset = offsets.getOrDefault(runs.portions(), 0);
      StringBuilder text = new StringBuilder(8 * runs.size());
      for (int i = 0; i < runs.size(); i++) {
        text.append(offset + runs.portion(i)).append(':').append(runs.rows(i));
        if (runs.endsOpen(i)) {
          text.append('!');
        }
        text.append(' ');
      }
      lines.add(
          new Json()
              .put("partition", entry.partition())
              .put("file", entry.file())
              .put("rows", entry.rows())
              .put("inOrder", entry.origins().order() == FileOrigins.Order.KNOWN)
              .put("runs", text.toString()));
    }
    return JournalFile.bytes(new Json().put("portions", portions), lines, line -> line);
  }

  /** Takes the path for its messages. */
  public static List<Entry> read(String path, byte[] bytes) throws IOException {
    JournalFile file = JournalFile.of(path, bytes);
    List<Portion> portions = new ArrayList<>();
    for (Json portion : file.header().list("portions", Json.class)) {
      portions.add(Portion.of(portion));
    }
    try {
      return file.lines(
          line ->
              new Entry(
                  line.string("partition"),
                  line.string("file"),
                  line.number("rows"),
                  new FileOrigins(
                      line.bool("inOrder") ? FileOrigins.Order.KNOWN : FileOrigins.Order.UNKNOWN,
                      runs(line.string("runs"), portions))));
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      throw new IOException(path + " is damaged: " + e.getMessage(), e);
    }
  }

  private static RunList runs(String text, List<Portion> portions) {
    RunList runs = new RunList(portions);
    for (StringTokenizer words = new StringTokenizer(text); words.hasMoreTokens(); ) {
      String run = words.nextToken();
      int colon = run.indexOf(':');
      boolean endsOpen = run.endsWith("!");
      runs.append(
          Objects.checkIndex(Integer.parseInt(run, 0, colon, 10), portions.size()),
          Long.parseLong(run, colon + 1, run.length() - (endsOpen ? 1 : 0), 10),
          endsOpen);
    }
    return runs;
  }
}
