package dev.partload.iceberg.history;

import dev.partload.io.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Which of a ledger's commits do not count, by their numbers. The sets are never changed.
 *
 * @param doubtful those of which nothing shows whether they were rolled back
 * @param intactSince no rows of this commit and the later ones can have been taken out
 */
public record Standing(BitSet rolledBack, BitSet undone, BitSet doubtful, int intactSince) {
  static final Standing BLANK = new Standing(new BitSet(), new BitSet(), new BitSet(), 0);

  static Standing of(Json json) throws IOException {
    return new Standing(
        bits(json, "rolledBack"),
        bits(json, "undone"),
        bits(json, "doubtful"),
        (int) json.number("intactSince"));
  }

  public boolean counts(int commit) {
    return !rolledBack.get(commit) && !undone.get(commit);
  }

  Standing copy(int newIntactSince) {
    return new Standing(
        (BitSet) rolledBack.clone(),
        (BitSet) undone.clone(),
        (BitSet) doubtful.clone(),
        newIntactSince);
  }

  Json json() {
    return new Json()
        .put("rolledBack", ranges(rolledBack))
        .put("undone", ranges(undone))
        .put("doubtful", ranges(doubtful))
        .put("intactSince", intactSince);
  }

  /** For each run its first number, and the one after its last. */
  private static List<Integer> ranges(BitSet bits) {
    List<Integer> ranges = new ArrayList<>();
    for (int first = bits.nextSetBit(0);
        first >= 0;
        first = bits.nextSetBit(bits.nextClearBit(first))) {
      ranges.addAll(List.of(first, bits.nextClearBit(first)));
    }
    return ranges;
  }

  private static BitSet bits(Json json, String name) throws IOException {
    List<Integer> ranges = json.list(name, Integer.class);
    BitSet bits = new BitSet();
    for (int i = 0; i + 1 < ranges.size(); i += 2) {
      bits.set(ranges.get(i), ranges.get(i + 1));
    }
    return bits;
  }
}
