package dev.partload.target;

import dev.partload.io.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The rows that a load takes out of the table: those of the files that it restates, and the cut
 * rows that it mends. The data files that hold them go, and their other rows are written anew.
 */
public record Retraction(List<Cut> cuts) {
  public static final Retraction NONE = new Retraction(List.of());

  /**
   * What is done to one data file.
   *
   * @param dropped the numbers of the rows that go, as pairs of the first and the one after the
   *     last
   * @param kept the rows that stay, in order
   */
  public record Cut(HeldFile file, List<Long> dropped, List<FileOrigins.Run> kept) {}

  /** Why rows cannot be taken out exactly. */
  public record Obstacle(Portion portion, HeldFile file) {
    String describe() {
      String place =
          file.partition().isEmpty()
              ? "the table"
              : "the partition " + Messages.printable(file.partition());
      return switch (file.origins().order()) {
        case REWRITTEN -> "a compaction or an upsert has merged its rows with others in " + place;
        case UNTRACEABLE ->
            "its rows may be in "
                + place
                + ", which was since renamed or written anew, or had rows deleted by another engine";
        default ->
            "its rows lie among other rows in "
                + place
                + ", in an order that was not recorded (a sorted table, a very large partition, or a load by the first release)";
      };
    }
  }

  /** How many rows go, or -1 if that is not known. */
  public long rows() {
    long rows = 0;
    for (Cut cut : cuts) {
      if (cut.file().rows() < 0) {
        return -1;
      }
      rows += cut.file().rows() - cut.kept().stream().mapToLong(FileOrigins.Run::rows).sum();
    }
    return rows;
  }

  /** By partition. */
  public Map<String, List<RemovedFile>> removed() {
    Map<String, List<RemovedFile>> removed = new TreeMap<>();
    for (Cut cut : cuts) {
      HeldFile file = cut.file();
      removed
          .computeIfAbsent(file.partition(), partition -> new ArrayList<>())
          .add(new RemovedFile(file.path().getName(), file.length(), file.rows()));
    }
    return removed;
  }

  /** Finds a file that keeps all rows of some portions, and the open rows of others, from going. */
  public static Optional<Obstacle> obstacle(
      List<HeldFile> files, Set<Portion> whole, Set<Portion> open) {
    for (HeldFile file : files) {
      FileOrigins.Order order = file.origins().order();
      if (order == FileOrigins.Order.KNOWN
          || file.rows() == 0
          || (order == FileOrigins.Order.UNKNOWN && holdsOnly(file, whole))) {
        continue;
      }
      for (FileOrigins.Run run : file.origins().runs()) {
        if (whole.contains(run.portion()) || (run.endsOpen() && open.contains(run.portion()))) {
          return Optional.of(new Obstacle(run.portion(), file));
        }
      }
    }
    return Optional.empty();
  }

  /** There must be no {@link #obstacle}. */
  public static Retraction of(List<HeldFile> files, Set<Portion> whole, Set<Portion> open) {
    List<Cut> cuts = new ArrayList<>();
    for (HeldFile file : files) {
      if (holdsOnly(file, whole)) {
        cuts.add(new Cut(file, List.of(), List.of()));
      } else if (file.origins().order() == FileOrigins.Order.KNOWN) {
        Cut cut = cut(file, whole, open);
        if (!cut.dropped().isEmpty()) {
          cuts.add(cut);
        }
      }
    }
    return new Retraction(cuts);
  }

  private static boolean holdsOnly(HeldFile file, Set<Portion> portions) {
    return file.origins().runs().stream().allMatch(run -> portions.contains(run.portion()));
  }

  private static Cut cut(HeldFile file, Set<Portion> whole, Set<Portion> open) {
    List<Long> dropped = new ArrayList<>();
    List<FileOrigins.Run> kept = new ArrayList<>();
    long end = 0;
    for (FileOrigins.Run run : file.origins().runs()) {
      end += run.rows();
      long going =
          whole.contains(run.portion())
              ? run.rows()
              : run.endsOpen() && open.contains(run.portion()) ? 1 : 0;
      if (going > 0) {
        dropped.addAll(List.of(end - going, end));
      }
      if (going < run.rows()) {
        kept.add(going == 0 ? run : new FileOrigins.Run(run.portion(), run.rows() - 1, false));
      }
    }
    return new Cut(file, dropped, kept);
  }
}
