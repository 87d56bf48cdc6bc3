package dev.partload.job.shuffle;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The spills of lanes that are read at about the same time. They go with the last of those, so that
 * the reducers write into their room, on the disk and in the page cache.
 */
final class SpillGroup {
  private final Path folder;
  private final int number;
  private final long memoryBytes;

  private final List<Spill> spills = new ArrayList<>();
  private final Deque<Spill> idle = new ArrayDeque<>();

  private int unreadLanes;

  SpillGroup(Path folder, int number, int lanes, long memoryBytes) {
    unreadLanes = lanes;
    this.memoryBytes = memoryBytes;
    this.folder = folder;
    this.number = number;
  }

  synchronized void endLane() {
    if (--unreadLanes == 0) {
      free();
    }
  }

  /** Mappers take turns with the spills, so that a wave has no more than mappers run at once. */
  synchronized Spill borrow() {
    if (idle.isEmpty()) {
      spills.add(new Spill(folder, "spill-" + number + "-" + spills.size(), memoryBytes));
      return spills.get(spills.size() - 1);
    }
    return idle.pop();
  }

  synchronized void giveBack(Spill spill) {
    idle.push(spill);
  }

  synchronized void free() {
    spills.forEach(Spill::free);
    spills.clear();
  }
}
