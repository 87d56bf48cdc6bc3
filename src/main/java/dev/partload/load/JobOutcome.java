package dev.partload.load;

import dev.partload.input.RangeSummary;
import dev.partload.input.Reject;
import dev.partload.input.RowCounts;
import dev.partload.input.SplitChain;
import dev.partload.io.BadInputException;
import dev.partload.io.SystemFailureException;
import dev.partload.job.JobResult;
import dev.partload.job.input.RangeReport;
import dev.partload.job.input.RangeReport.Ending;
import dev.partload.plan.JobPlan;
import dev.partload.plan.Reduction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A job's result, with the proof that its mappers cut the input exactly between records. */
public final class JobOutcome {
  private final JobPlan plan;
  private final JobResult result;

  /** Up to the first that stopped. Nothing after it is known to have begun at a record. */
  private final List<RangeReport> ranges = new ArrayList<>();

  private final Map<Integer, SplitChain> chains = new HashMap<>();
  private final Set<Integer> brokenFiles = new HashSet<>();

  JobOutcome(JobPlan plan, JobResult result) {
    this.plan = plan;
    this.result = result;
    Map<Integer, List<RangeSummary>> summaries = new LinkedHashMap<>();
    for (RangeReport range : result.ranges()) {
      ranges.add(range);
      if (range.summary() != null) {
        summaries
            .computeIfAbsent(range.range().fileNumber(), file -> new ArrayList<>())
            .add(range.summary());
      }
      if (range.ending() == Ending.STOPPED) {
        break;
      }
    }
    summaries.forEach(
        (file, ofFile) -> {
          boolean stopped =
              wasCutShort() && file == ranges.get(ranges.size() - 1).range().fileNumber();
          SplitChain chain = stopped ? SplitChain.ofStart(ofFile) : SplitChain.of(ofFile);
          chains.put(file, chain);
          if (!chain.holds() || ofFile.get(ofFile.size() - 1).breaksChain()) {
            brokenFiles.add(file);
          }
        });
  }

  public JobPlan plan() {
    return plan;
  }

  public JobResult result() {
    return result;
  }

  public LoadCounts tally() {
    RowCounts counts = RowCounts.NONE;
    long rejected = 0;
    for (RangeReport range : ranges) {
      counts = counts.plus(range.counts());
      rejected += range.rejects().count();
    }
    long written = 0;
    for (long rows : result.rowsByPartition().values()) {
      written += rows;
    }
    return new LoadCounts(
        counts.plus(new RowCounts(0, 0, result.valuesNulled(), result.valuesCut(), 0, 0)),
        written,
        rejected,
        result.rowsFiltered());
  }

  /** Checks the limits, and that every row that was read is accounted for. */
  public void verify() {
    throwAnyFailure();
    LoadCounts tally = tally();
    boolean addsUp =
        (plan.reduction() == null || plan.reduction() instanceof Reduction.OneRowAKey)
            ? tally.written() + result.merged().dropped() == result.rowsKept()
                && tally.read() == result.rowsKept() + tally.rejected() + tally.filtered()
            : tally.written() <= result.rowsKept()
                && (tally.written() > 0) == (tally.read() > tally.filtered());
    if (wasCutShort() || !addsUp) {
      throw new SystemFailureException(
          "The job's counts do not add up: "
              + tally.read()
              + " rows read, "
              + result.rowsKept()
              + " sent, "
              + tally.written()
              + " written, "
              + tally.rejected()
              + " rejected and "
              + tally.filtered()
              + " filtered. Nothing was loaded. Run the load again.");
    }
    if (!result.rowsByPartition().isEmpty()) {
      plan.limits()
          .checkPartitions(result.rowsByPartition().size(), result.rowsByPartition().lastKey());
    }
    plan.limits().checkFiles(result.files().size());
  }

  /** Throws what stopped a mapper, unless that was only the number of bad rows. */
  void throwAnyFailure() {
    String failure = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1).failure();
    if (failure != null) {
      throw new BadInputException(failure);
    }
  }

  /** Throws if some value is spelled the other way than was detected. */
  void requireOneSpelling() {
    for (RangeReport range : ranges) {
      Reject disproof = range.summary() == null ? null : range.summary().disproof();
      if (disproof != null) {
        throw new BadInputException(
            "Nothing was loaded: a column is spelled in two ways, so its other values may be misread.\n  "
                + disproof.describe(range.range().source().file().shownName(), firstLine(range))
                + "\nIf whole files differ, load them separately. If the value is a slip, give that option, which makes it a bad row like any other.");
      }
    }
  }

  boolean wasCutShort() {
    return !ranges.isEmpty() && ranges.get(ranges.size() - 1).ending() == Ending.STOPPED;
  }

  /** The files in which a mapper's guess of its first record was wrong. */
  Set<Integer> brokenFiles() {
    return brokenFiles;
  }

  List<RangeReport> ranges() {
    return ranges;
  }

  List<RangeSummary> summaries() {
    return ranges.stream().map(RangeReport::summary).filter(Objects::nonNull).toList();
  }

  long firstLine(RangeReport range) {
    return chain(range).firstLine(range.range().range());
  }

  /** That of the file with this number, if its reader reports one. */
  @Nullable SplitChain chain(int fileNumber) {
    return chains.get(fileNumber);
  }

  private SplitChain chain(RangeReport range) {
    return Objects.requireNonNull(chains.get(range.range().fileNumber()));
  }
}
