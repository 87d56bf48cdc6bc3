package dev.partload.rewrite;

import dev.partload.io.InputFile;
import dev.partload.table.Bucketing;
import dev.partload.table.StoredPartition;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses the files of a partition that are worth merging. */
final class SmallFiles {
  /** Hive and Trino take a file's bucket from this. */
  private static final Pattern BUCKET = Pattern.compile("0*(\\d{1,9})_\\d+.*");

  private SmallFiles() {}

  /** None, if the partition is good as it is. The kept files must not be among them. */
  static List<InputFile> of(
      StoredPartition partition, Bucketing bucketing, long fileSize, Set<InputFile> kept) {
    List<InputFile> all = partition.files();
    List<InputFile> free = all.stream().filter(file -> !kept.contains(file)).toList();
    if (bucketing.isBucketed()) {
      // Only a job can tell which bucket a row of another writer's file belongs in.
      return free.size() < all.size() || hasOneFileABucket(all, bucketing.count())
          ? List.of()
          : all;
    }

    List<InputFile> small =
        free.stream()
            .filter(file -> file.length() < fileSize / 2 || partition.needsRewriting(file))
            .toList();
    if (small.size() < 2 && small.stream().noneMatch(partition::needsRewriting)) {
      return List.of();
    }
    // Nobody knows the rows of a file that stays, unless the catalog knows those of all.
    return partition.isCounted() ? small : free;
  }

  private static boolean hasOneFileABucket(List<InputFile> files, int buckets) {
    BitSet seen = new BitSet();
    for (InputFile file : files) {
      Matcher name = BUCKET.matcher(file.path().getName());
      int bucket = name.matches() ? Integer.parseInt(name.group(1)) : buckets;
      if (bucket >= buckets || seen.get(bucket)) {
        return files.size() == 1;
      }
      seen.set(bucket);
    }
    return true;
  }
}
