package dev.partload.load;

import dev.partload.io.Locations;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Where a load's bad rows were put.
 *
 * @param reasons JSON Lines, with each row's place and reason
 * @param records the rows as they came, under their headers
 * @param examples the first few, as messages
 */
public record Rejects(Path reasons, List<Path> records, List<String> examples) {
  /** The examples, then the files, on several lines. */
  public String describe() {
    return "  "
        + String.join("\n  ", examples)
        + "\nThe bad rows and their reasons: "
        + Locations.shown(reasons)
        + "\nThe same rows as they came, to mend and load: "
        + String.join(", ", records.stream().map(Locations::shown).toList());
  }
}
