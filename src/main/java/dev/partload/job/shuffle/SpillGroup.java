package dev.partload.job.shuffle;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * The spills of reducers that run at about the same time. They go when the last of those ends, so
 * that later reducers write into their room, on the disk and in the page cache.
 */
final class SpillGroup {
  private final Path folder;
  private final int number;
  private final long memoryBytes;
  private final BitSet readers = new BitSet();
  private final List<Spill> spills = new ArrayList<>();
  private final Deque<Spill> idle = new ArrayDeque<>();

  SpillGroup(Path folder, int number, long memoryBytes) {
    this.memoryBytes = memoryBytes;
    this.folder = folder;
    this.number = number;
  }

  synchronized void addReader(int reducer) {
    readers.set(reducer);
  }

  synchronized void removeReader(int reducer) {
    readers.clear(reducer);
    if (readers.isEmpty()) {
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
