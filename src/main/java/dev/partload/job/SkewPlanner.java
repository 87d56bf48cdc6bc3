package dev.partload.job;

import dev.partload.format.BatchWriter;
import dev.partload.format.ValueCheck;
import dev.partload.format.WriterFactory;
import dev.partload.format.WriterResources;
import dev.partload.input.SourceFile;
import dev.partload.input.SplitRange;
import dev.partload.io.BadInputException;
import dev.partload.job.input.JobInput;
import dev.partload.job.input.SourceRows;
import dev.partload.job.map.OutputPartition;
import dev.partload.job.map.PartitionRouter;
import dev.partload.job.map.Projection;
import dev.partload.plan.JobPlan;
import dev.partload.registry.StorageFormats;
import dev.partload.table.FileLayout;
import dev.partload.table.StorageFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Finds from a sample the partitions that will outgrow one file, so that several reducers can share
 * each. It errs towards not spreading: a reducer starts a new file anyway when one is full.
 */
final class SkewPlanner {
  private static final int FEWEST_PLACES = 16;
  private static final int MOST_PLACES = 1024;

  /** In sorted input, a partition of up to twice this can slip through, and go to one reducer. */
  private static final long TEXT_BETWEEN_PLACES = 4L << 30;

  private static final int ROWS_TO_BE_SURE = 50;
  private static final double MARGIN = 1.2;

  /** What a columnar or compressed file takes for each byte of text, at the most and as a rule. */
  private static final double PACKED_AT_MOST = 0.7;

  private static final double PACKED_AS_A_RULE = 0.3;

  private final Configuration conf;
  private final JobPlan job;
  private final JobInput input;
  private final FileLayout layout;
  private final Map<String, Sightings> sightings = new HashMap<>();
  private long rowsRead;
  private long rowsWritten;

  private SkewPlanner(Configuration conf, JobPlan job, JobInput input) {
    this.conf = conf;
    this.job = job;
    this.input = input;
    layout = job.sink().layout();
  }

  /** The number of ways for each partition that is spread. */
  static Map<String, Integer> plan(Configuration conf, JobPlan job, JobInput input)
      throws IOException {
    boolean mustStayWhole = job.sink().bucketing().isBucketed() || !job.query().order().isEmpty();
    if (mustStayWhole || job.goal() != JobPlan.Goal.WRITE) {
      return Map.of();
    }
    SkewPlanner planner = new SkewPlanner(conf, job, input);
    if (input.textBytes() * (planner.isPacked(planner.layout) ? PACKED_AT_MOST : 1)
        <= job.limits().fileSize() * MARGIN) {
      return Map.of();
    }
    try {
      return planner.plan();
    } catch (BadInputException e) {
      // The job meets the same input, and can name the line.
      return Map.of();
    }
  }

  private Map<String, Integer> plan() throws IOException {
    List<SplitRange> places = places();
    sample(places, null);
    double mostBytes = input.textBytes() * 2.0;
    if (sightings.values().stream()
        .noneMatch(rows -> share(rows) * mostBytes > job.limits().fileSize())) {
      return Map.of();
    }
    double bytes = input.textBytes() * expansion(places);
    Map<String, Integer> spread = new HashMap<>();
    sightings.forEach(
        (partition, rows) -> {
          double files = share(rows) * bytes / job.limits().fileSize();
          if (files > MARGIN) {
            spread.put(partition, (int) Math.min(Math.ceil(files * 1.1), 10_000));
          }
        });
    return spread;
  }

  /**
   * One place is not counted: in sorted input, even a tiny partition fills the place it lies at.
   */
  private double share(Sightings seen) {
    int sure = job.writesOnePartition() ? seen.rows : seen.rows - seen.mostAtOnePlace;
    return sure < ROWS_TO_BE_SURE ? 0 : (double) sure / rowsRead;
  }

  /** The bytes written for each byte of text. */
  private double expansion(List<SplitRange> places) throws IOException {
    if (input.textBytesInARow() == 0) {
      return isPacked(layout) && !isPacked(Objects.requireNonNull(input.files().get(0).layout()))
          ? PACKED_AS_A_RULE
          : 1;
    }
    FSDataOutputStream nowhere = new FSDataOutputStream(OutputStream.nullOutputStream(), null);
    try (WriterFactory writers =
        StorageFormats.of(layout.storage().format())
            .writers(layout, conf, new WriterResources(16 << 20, 1))) {
      BatchWriter writer = writers.create(nowhere);
      sample(places, writer);
      writer.finish();
    }
    return rowsWritten == 0 ? 0 : nowhere.getPos() / (rowsWritten * input.textBytesInARow());
  }

  private void sample(List<SplitRange> places, @Nullable BatchWriter writer) throws IOException {
    sightings.clear();
    rowsRead = 0;
    try (SourceRows source = new SourceRows(job.query(), conf)) {
      Projection projection = new Projection(job.query(), job.sink());
      PartitionRouter router = new PartitionRouter(job.sink(), job.limits());
      for (int place = 0; place < places.size(); place++) {
        source.open(places.get(place), reject -> {});
        VectorizedRowBatch read = source.next();
        if (read != null) {
          rowsRead += read.size;
          VectorizedRowBatch batch = projection.apply(read, source.badRows());
          count(router.route(batch, source.badRows()), router.groups(), batch.size, place);
          if (writer != null) {
            VectorizedRowBatch stored = storable(batch);
            writer.write(stored);
            rowsWritten += stored.size;
          }
        }
      }
    }
  }

  private void count(int[] routes, List<OutputPartition> groups, int rows, int place) {
    for (int row = 0; row < rows; row++) {
      if (routes[row] != OutputPartition.NONE) {
        sightings
            .computeIfAbsent(groups.get(routes[row]).partition, name -> new Sightings())
            .addRowAt(place);
      }
    }
  }

  /** The stored columns, up to the first row that the format refuses: a writer may fail on it. */
  private VectorizedRowBatch storable(VectorizedRowBatch batch) {
    VectorizedRowBatch stored = new VectorizedRowBatch(layout.columns().size(), batch.size);
    System.arraycopy(batch.cols, 0, stored.cols, 0, stored.cols.length);
    for (ValueCheck check : StorageFormats.of(layout.storage().format()).valueChecks(layout)) {
      check.check(
          stored.cols[check.column()],
          stored.size,
          (row, reason) -> stored.size = Math.min(stored.size, row));
    }
    for (int i = 0; i < layout.fields().size(); i++) {
      for (int row = 0; layout.fields().get(i).required() && row < stored.size; row++) {
        stored.size = stored.cols[i].isNull[row] ? row : stored.size;
      }
    }
    return stored;
  }

  /** Evenly spaced through the whole input. A file that cannot be cut gives only its start. */
  private List<SplitRange> places() throws IOException {
    List<SplitRange> places = new ArrayList<>();
    long count =
        Math.min(MOST_PLACES, Math.max(FEWEST_PLACES, input.textBytes() / TEXT_BETWEEN_PLACES));
    long step = Math.max(1, input.bytes() / count);
    long next = step / 2;
    for (int i = 0; i < input.files().size(); i++) {
      SourceFile file = input.files().get(i);
      long length = file.file().length();
      if (next < length) {
        boolean cut =
            job.query().source().isSplittable(file.file(), conf)
                && (file.layout() == null || !isPacked(file.layout()));
        for (long start = cut ? next : 0;
            start < length && places.size() < count;
            start += cut ? step : length) {
          places.add(new SplitRange(i, file, start, length));
        }
      }
      next = next < length ? Math.floorMod(next - length, step) : next - length;
    }
    return places;
  }

  private boolean isPacked(FileLayout files) {
    StorageFormat format = files.storage().format();
    return format == StorageFormat.PARQUET
        || format == StorageFormat.ORC
        || !StorageFormats.of(format).compression(files, conf).equals("none");
  }

  /** One partition's rows in the sample, whose places are read in turn. */
  private static final class Sightings {
    private int rows;
    private int mostAtOnePlace;
    private int lastPlace;
    private int rowsAtLastPlace;

    void addRowAt(int place) {
      rowsAtLastPlace = place == lastPlace ? rowsAtLastPlace + 1 : 1;
      lastPlace = place;
      mostAtOnePlace = Math.max(mostAtOnePlace, rowsAtLastPlace);
      rows++;
    }
  }
}
