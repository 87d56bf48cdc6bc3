package dev.partload.load;

import dev.partload.input.RowCounts;
import dev.partload.input.SourceFile;
import dev.partload.input.SplitChain;
import dev.partload.io.BadInputException;
import dev.partload.io.InputFile;
import dev.partload.io.Messages;
import dev.partload.job.FileRuns;
import dev.partload.job.input.JobInput;
import dev.partload.job.input.RangeReport;
import dev.partload.job.input.TableSource;
import dev.partload.job.input.ThinnedSource;
import dev.partload.job.map.RowShares;
import dev.partload.plan.Query;
import dev.partload.table.StoredPartition;
import dev.partload.target.FileOrigins;
import dev.partload.target.LoadRecord;
import dev.partload.target.Portion;
import dev.partload.target.Retraction;
import dev.partload.target.WrittenFile;
import dev.partload.target.WrittenPartition;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * Completes the output of a load. It notes which input each written row came from, and writes anew
 * the rows that stay of the data files that a {@link Retraction} takes out.
 */
record RowCarrier(Rewrite.Work work) {
  RowSupply.Output complete(RowSupply.Output output, JobOutcome run)
      throws IOException, InterruptedException {
    LoadRecord record = output.record();
    Map<Path, FileOrigins> origins = originsOfInputs(output, run);
    List<Retraction.Cut> cuts =
        record.screening().retraction().cuts().stream()
            .filter(cut -> !cut.kept().isEmpty())
            .toList();
    if (cuts.isEmpty()) {
      return new RowSupply.Output(output.sink(), output.partitions(), record.with(origins, 0));
    }
    Map<String, WrittenPartition> partitions = new TreeMap<>();
    output.partitions().forEach(partition -> partitions.put(partition.key().name(), partition));
    Set<String> names = new HashSet<>(partitions.keySet());
    names.addAll(partitionsOf(cuts));
    StoredRows stored = new StoredRows(work, names);
    JobOutcome copy = copy(cuts, filesOf(cuts), stored);
    List<WrittenPartition> carried =
        JobOutput.byPartition(work.env().conf(), copy, work.executor());
    origins.putAll(
        FileRuns.ofCopy(
            copy.plan(), copy.result(), files(carried), (file, rows) -> cuts.get(file).kept()));
    for (WrittenPartition partition : carried) {
      partitions.merge(
          partition.key().name(),
          partition,
          (fresh, old) -> new WrittenPartition(old.key(), files(List.of(old, fresh))));
    }
    return new RowSupply.Output(
        stored.sink(),
        List.copyOf(partitions.values()),
        record.with(origins, copy.tally().written()));
  }

  private Map<Path, FileOrigins> originsOfInputs(RowSupply.Output output, JobOutcome run) {
    List<Portion> portions = new ArrayList<>();
    for (InputFile input : output.record().screening().toLoad()) {
      portions.add(new Portion(work.write().token(), input.name()));
    }
    return FileRuns.of(
        run.plan(),
        run.result(),
        files(output.partitions()),
        portions,
        (range, rows, hasLastRow, runs) -> {
          SplitChain chain = hasLastRow ? run.chain(range.fileNumber()) : null;
          boolean endsOpen = chain != null && chain.endsOpen(range.start());
          runs.append(range.fileNumber(), rows, endsOpen);
        });
  }

  /** As the table lists them now, since only that says how they are read. */
  private List<SourceFile> filesOf(List<Retraction.Cut> cuts) throws IOException {
    Map<List<String>, SourceFile> listed = new HashMap<>();
    for (StoredPartition partition : work.target().scan(partitionsOf(cuts))) {
      for (SourceFile file : SourceFile.of(List.of(partition))) {
        listed.put(List.of(partition.name(), file.file().path().getName()), file);
      }
    }

    List<SourceFile> files = new ArrayList<>();
    for (Retraction.Cut cut : cuts) {
      SourceFile file = listed.get(List.of(cut.file().partition(), cut.file().path().getName()));
      if (file == null) {
        throw new FileNotFoundException(cut.file().path() + " is no longer in the table");
      }
      files.add(file);
    }
    return files;
  }

  private JobOutcome copy(List<Retraction.Cut> cuts, List<SourceFile> files, StoredRows rows)
      throws IOException, InterruptedException {
    Query all = StoredRows.query(rows.table(), List.of(), work.env().conf());
    List<List<Long>> dropped = cuts.stream().map(Retraction.Cut::dropped).toList();
    Query query =
        new Query(
            new ThinnedSource((TableSource) all.source(), dropped),
            null,
            all.outputs(),
            List.of(),
            all.misfits(),
            all.context());
    JobOutcome copy = work.executor().run(rows.copy("load", query), JobInput.ofTable(files));
    copy.throwAnyFailure();
    check(cuts, copy);
    return copy;
  }

  /** Each file must have had the recorded rows, and those that stay must stay together. */
  private static void check(List<Retraction.Cut> cuts, JobOutcome copy) {
    long expected = 0;
    for (RangeReport range : copy.ranges()) {
      Retraction.Cut cut = cuts.get(range.range().fileNumber());
      RowCounts read = range.counts();
      SourceFile file = range.range().source();
      if (read.rows() != cut.file().rows() || read.valuesNulled() + read.longRows() > 0) {
        throw inexact(
            file.file().shownName()
                + " no longer reads as it was written, as after a change of the table's columns");
      }
      expected += cut.kept().stream().mapToLong(FileOrigins.Run::rows).sum();
    }

    long groups = 0;
    for (RowShares split : copy.result().shares()) {
      groups += split.ranges().stream().mapToLong(range -> range.groups().length).sum();
    }
    if (groups != cuts.size() || expected != copy.tally().written()) {
      throw inexact("the rows that stay would no longer fall in their partition or bucket");
    }
  }

  private static Set<String> partitionsOf(List<Retraction.Cut> cuts) {
    return cuts.stream().map(cut -> cut.file().partition()).collect(Collectors.toSet());
  }

  private static BadInputException inexact(String cause) {
    return new BadInputException(
        "The earlier rows cannot be taken out exactly: "
            + Messages.printable(cause)
            + ". Nothing was changed.\nLoad the partitions again from all their files with --overwrite, which deletes every row that they have now.");
  }

  private static List<WrittenFile> files(List<WrittenPartition> partitions) {
    return partitions.stream().flatMap(partition -> partition.files().stream()).toList();
  }
}
