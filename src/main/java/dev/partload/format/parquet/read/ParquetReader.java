package dev.partload.format.parquet.read;

import dev.partload.format.FieldIdentity;
import dev.partload.format.PositionedReader;
import dev.partload.format.Widening;
import dev.partload.format.parquet.file.Footer;
import dev.partload.format.parquet.file.ParquetSettings;
import dev.partload.format.parquet.read.SchemaMatch.Access;
import dev.partload.format.time.TimeStyle;
import dev.partload.io.FileRange;
import dev.partload.table.FileLayout;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Vectors;
import dev.partload.table.value.Zones;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Reads the row groups that start in a range of a file. */
public final class ParquetReader implements PositionedReader {
  private static final int READ_AHEAD_BYTES = 16 * 1024 * 1024;
  private static final int MAX_READ_BYTES = 1024 * 1024;

  private final FileLayout layout;
  private final BitSet wanted;
  private final FileRange range;
  private final Access access;
  private final @Nullable List<FieldIdentity> identities;
  private final ZoneId sessionZone;
  private final FSDataInputStream file;
  private final VectorizedRowBatch batch;
  private final Queue<RowGroup> groups = new ArrayDeque<>();

  /** For each of the groups, the rows of the file that come before it. */
  private final Queue<Long> groupPositions = new ArrayDeque<>();

  private final List<LeafRoute> routes = new ArrayList<>();
  private final BitSet missing = new BitSet();
  private final List<LeafReader> leaves = new ArrayList<>();
  private @Nullable FooterTimes times;
  private long rowsLeftInGroup;
  private long rowsInRange;
  private long rowsRead;
  private long nextPosition;
  private long position;
  private final Widening widening = new Widening();
  private boolean hasUnreadLeaves;

  /** Without identities it finds the columns, and takes dates and times, as Hive does. */
  public ParquetReader(
      FileLayout layout,
      @Nullable List<FieldIdentity> identities,
      BitSet wanted,
      FileRange range,
      Configuration conf)
      throws IOException {
    this.identities = identities;
    this.layout = layout;
    this.wanted = wanted;
    this.range = range;
    String byIndex = ParquetSettings.value("parquet.column.index.access", "false", layout, conf);
    access = Boolean.parseBoolean(byIndex) ? Access.BY_POSITION : Access.BY_NAME;
    sessionZone =
        Zones.named(
            conf.getTrimmed(
                Zones.SETTING, layout.properties().getOrDefault(TimeStyle.ZONE, "LOCAL")));
    batch = Vectors.batch(layout.columns());
    file = range.file().open(conf);
  }

  @Override
  public @Nullable VectorizedRowBatch next() throws IOException {
    try {
      return findRows() ? readBatch() : null;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IOException e) {
      // From Thrift, a codec or a check of ours: the bytes were read, and make no sense.
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public long bytesRead() {
    return rowsInRange == 0 ? 0 : (long) ((double) range.length() * rowsRead / rowsInRange);
  }

  @Override
  public boolean hidesValues() {
    // A field whose id the table lacks was dropped for good.
    return (hasUnreadLeaves && identities == null) || widening.hasCut();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private boolean findRows() throws IOException {
    if (times == null) {
      FileMetaData footer = Footer.read(file, range.file().length());
      times = identities == null ? FooterTimes.of(footer, sessionZone) : FooterTimes.AS_STORED;
      plan(footer);
      Set<ColumnVector> built = new HashSet<>();
      for (LeafRoute route : routes) {
        leaves.add(new LeafReader(route, chunkReader(route, times), batch.cols, built));
      }
    }
    while (rowsLeftInGroup == 0 && !groups.isEmpty()) {
      RowGroup group = groups.remove();
      rowsLeftInGroup = group.num_rows;
      nextPosition = groupPositions.remove();
      leaves.forEach(leaf -> leaf.open(group, file));
    }
    return rowsLeftInGroup > 0;
  }

  private void plan(FileMetaData footer) {
    SchemaMatch match =
        new SchemaMatch(
            range.file().name(),
            FileNode.root(footer.schema),
            layout.columns(),
            access,
            identities);
    for (int column = 0; column < batch.numCols; column++) {
      if (wanted.get(column) && !routes.addAll(match.routes(column))) {
        missing.set(column);
      }
    }
    long leavesRead = routes.stream().filter(route -> route.type() != null).count();
    long rowsBefore = 0;
    for (RowGroup group : footer.row_groups) {
      hasUnreadLeaves |= leavesRead < group.columns.size();
      long start = ChunkReader.start(group.columns.get(0).meta_data);
      if (start >= range.start() && start < range.end()) {
        groups.add(group);
        groupPositions.add(rowsBefore);
        rowsInRange += group.num_rows;
      }
      rowsBefore += group.num_rows;
    }
  }

  private ChunkReader chunkReader(LeafRoute route, FooterTimes times) {
    int share = Math.min(MAX_READ_BYTES, READ_AHEAD_BYTES / routes.size());
    SchemaElement element = route.leaf().element();
    ColumnType type = route.type();
    return new ChunkReader(
        new ChunkInput(file, range.file().length(), share),
        route.leaf(),
        type == null
            ? null
            : new LeafValues(
                element, new Conversion(element, type, times.rebase(element), widening)));
  }

  private VectorizedRowBatch readBatch() throws IOException {
    int rows = (int) Math.min(batch.getMaxSize(), rowsLeftInGroup);
    for (LeafReader leaf : leaves) {
      rows = leaf.rowsAtHand(rows);
    }
    batch.reset();
    for (LeafReader leaf : leaves) {
      leaf.read(rows);
    }
    for (int column = missing.nextSetBit(0); column >= 0; column = missing.nextSetBit(column + 1)) {
      batch.cols[column].noNulls = false;
      Arrays.fill(batch.cols[column].isNull, 0, rows, true);
    }
    batch.size = rows;
    rowsLeftInGroup -= rows;
    rowsRead += rows;
    position = nextPosition;
    nextPosition += rows;
    return batch;
  }
}
