package dev.partload.rewrite;

import dev.partload.input.SourceFile;
import dev.partload.io.InputFile;
import dev.partload.job.FileRuns;
import dev.partload.load.JobOutcome;
import dev.partload.table.StoredPartition;
import dev.partload.target.FileOrigins;
import dev.partload.target.Portion;
import dev.partload.target.WrittenFile;
import dev.partload.target.WrittenPartition;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * Passes on which input each row came from, so that a file can still be restated once it is
 * compacted.
 */
final class MergedOrigins {
  private static final Portion UNKNOWN = new Portion("", "");

  private MergedOrigins() {}

  /** For the new files of each partition of which that was known for all the old ones. */
  static Map<Path, FileOrigins> of(
      List<StoredPartition> merged,
      Map<InputFile, FileOrigins> known,
      JobOutcome run,
      List<WrittenPartition> written) {
    List<SourceFile> read = SourceFile.of(merged);
    Set<String> unknown = new HashSet<>();
    for (StoredPartition partition : merged) {
      if (!known.keySet().containsAll(partition.files())) {
        unknown.add(partition.name());
      }
    }
    List<WrittenFile> files =
        written.stream().flatMap(partition -> partition.files().stream()).toList();
    Map<Path, FileOrigins> origins =
        FileRuns.ofCopy(
            run.plan(),
            run.result(),
            files,
            (number, rows) -> {
              SourceFile file = read.get(number);
              FileOrigins before = known.get(file.file());
              // The counts differ if the file's rows went to several buckets or partitions, or were
              // deleted.
              if (before != null
                  && before.runs().stream().mapToLong(FileOrigins.Run::rows).sum() == rows) {
                return before.runs();
              }

              return List.of(new FileOrigins.Run(UNKNOWN, rows, false));
            });
    for (WrittenFile file : files) {
      FileOrigins found = origins.get(file.path());
      if (found != null && found.runs().stream().anyMatch(some -> some.portion().equals(UNKNOWN))) {
        unknown.add(file.partition().name());
      }
    }
    for (WrittenFile file : files) {
      if (unknown.contains(file.partition().name())) {
        origins.remove(file.path());
      }
    }
    return origins;
  }
}
