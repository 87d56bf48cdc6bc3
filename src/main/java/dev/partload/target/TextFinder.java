package dev.partload.target;

import dev.partload.io.InputFile;
import dev.partload.io.digest.Digest;
import dev.partload.io.digest.Fingerprint;
import dev.partload.io.digest.FirstLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the texts that an input equals or begins with, among texts that are filed by their start.
 */
public final class TextFinder<T> {
  /** The texts that are filed under this, with what has each. */
  public interface Shelves<T> {
    Map<Fingerprint, List<T>> get(Fingerprint start) throws IOException;

    /** False saves reading an input as far as that text goes. */
    default boolean mayBegin(T owner, FirstLines input) {
      return true;
    }
  }

  /**
   * The things that have one text.
   *
   * @param next the input's first bytes after that text, which are none if the two are equal
   */
  public record Match<T>(List<T> owners, String next) {}

  private record Shelf<T>(Map<Fingerprint, List<T>> texts, Map<Long, List<T>> byLength) {}

  private final InputTexts inputs;
  private final Shelves<T> source;
  private final Map<Fingerprint, Shelf<T>> shelves = new ConcurrentHashMap<>();

  public TextFinder(InputTexts inputs, Shelves<T> source) {
    this.inputs = inputs;
    this.source = source;
  }

  /** The longest first. */
  public List<Match<T>> find(InputFile input) throws IOException {
    NavigableMap<Long, List<Shelf<T>>> byLength = new TreeMap<>(Comparator.reverseOrder());
    Digest head = inputs.head(input);
    for (Fingerprint start : head.keys()) {
      Shelf<T> shelf = shelf(start);
      shelf
          .byLength()
          .forEach(
              (length, owners) -> {
                if (length <= Digest.LONGEST_START
                    || owners.stream().anyMatch(owner -> source.mayBegin(owner, head.lines()))) {
                  byLength.computeIfAbsent(length, unused -> new ArrayList<>()).add(shelf);
                }
              });
    }
    List<Match<T>> matches = new ArrayList<>();
    Iterator<InputTexts.Prefix> prefixes = inputs.prefixes(input, byLength.keySet()).iterator();
    for (Map.Entry<Long, List<Shelf<T>>> entry : byLength.entrySet()) {
      InputTexts.Prefix prefix = prefixes.next();
      List<T> owners = new ArrayList<>();
      entry
          .getValue()
          .forEach(shelf -> owners.addAll(shelf.texts().getOrDefault(prefix.text(), List.of())));
      if (!owners.isEmpty() && prefix.text().length() == entry.getKey()) {
        matches.add(new Match<>(owners, prefix.next()));
      }
    }
    return matches;
  }

  private Shelf<T> shelf(Fingerprint start) throws IOException {
    Shelf<T> shelf = shelves.get(start);
    if (shelf == null) {
      shelf = new Shelf<>(source.get(start), new HashMap<>());
      for (Map.Entry<Fingerprint, List<T>> text : shelf.texts().entrySet()) {
        shelf
            .byLength()
            .computeIfAbsent(text.getKey().length(), unused -> new ArrayList<>())
            .addAll(text.getValue());
      }
      if (!shelf.texts().isEmpty()) {
        shelves.put(start, shelf);
      }
    }
    return shelf;
  }
}
