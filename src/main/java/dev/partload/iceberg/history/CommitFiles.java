package dev.partload.iceberg.history;

import dev.partload.io.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a commit did to a table's data files.
 *
 * @param overwritten the partitions whose rows it replaced with others
 */
public record CommitFiles(List<Item> added, List<Item> removed, List<String> overwritten) {
  public static final CommitFiles NONE = new CommitFiles(List.of(), List.of(), List.of());

  /** One data file. */
  public record Item(String partition, String location) {
    /** No other file that partload wrote has it, but the copy that an undo brings back. */
    public String name() {
      return Ledger.nameOf(location);
    }
  }

  static CommitFiles of(Json json) throws IOException {
    return new CommitFiles(
        items(json, "added"), items(json, "removed"), json.list("overwritten", String.class));
  }

  /** All that it changed. */
  public SortedSet<String> partitions() {
    SortedSet<String> partitions = new TreeSet<>(overwritten);
    added.forEach(file -> partitions.add(file.partition()));
    removed.forEach(file -> partitions.add(file.partition()));
    return partitions;
  }

  Json json() {
    return new Json()
        .put("added", json(added))
        .put("removed", json(removed))
        .put("overwritten", overwritten);
  }

  private static List<Json> json(List<Item> files) {
    return files.stream()
        .map(file -> new Json().put("partition", file.partition()).put("file", file.location()))
        .toList();
  }

  private static List<Item> items(Json json, String name) throws IOException {
    List<Item> files = new ArrayList<>();
    for (Json file : json.list(name, Json.class)) {
      files.add(new Item(file.string("partition"), file.string("file")));
    }
    return files;
  }
}
