package dev.partload.target.log;

import dev.partload.io.Locations;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was done about earlier loads that died.
 *
 * @param settled the load that was finished or, if its receipt is partial, abandoned
 * @param removedStaging the locations of the staging folders that were removed
 */
public record Recovery(@Nullable Receipt settled, List<String> removedStaging) {
  /** A sentence for each thing that was done. */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    if (settled != null) {
      String load = "the interrupted " + settled.operation() + " " + settled.loadId() + ".";
      lines.add(
          settled.partial()
              ? "Abandoned "
                  + load
                  + " What it had moved stays, and the other partitions are as they were."
              : "Finished " + load);
    }
    for (String location : removedStaging) {
      lines.add("Removed the abandoned staging " + Locations.shown(location) + ".");
    }
    return lines;
  }
}
