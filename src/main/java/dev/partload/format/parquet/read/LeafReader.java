package dev.partload.format.parquet.read;

import dev.partload.format.parquet.file.IntList;
import dev.partload.format.parquet.file.NanoDigits;
import dev.partload.format.parquet.read.LeafRoute.Step;
import dev.partload.table.value.Children;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import org.apache.hadoop.fs.PositionedReadable;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Puts one leaf into a batch's vectors. The first leaf beneath an array, a map or a struct builds
 * that too. It goes over the levels once for each vector, with no branch that depends on them.
 */
final class LeafReader {
  private static final boolean[] IS_SET = {false, true};

  private final ChunkReader chunk;
  private final Step[] steps;
  private final FileNode leaf;
  private final ColumnVector[] vectors;

  /** The vectors before this one are built by an earlier leaf. */
  private final int firstOwn;

  /** For each vector, the rows that it has so far in this batch. */
  private final int[] sizes;

  /**
   * For each vector, the repeated node whose entries are its rows, or null if they are the batch's.
   */
  private final @Nullable FileNode[] rowNodes;

  private final IntList definitions = new IntList();
  private final IntList rowDefinitions = new IntList();
  private final IntList childStarts = new IntList();
  private final IntList presentRows = new IntList();
  private int entries;
  private int entry;
  private int rowsLeftInPage;

  /** Adds the vectors that it will build to those that have a leaf. */
  LeafReader(LeafRoute route, ChunkReader chunk, ColumnVector[] columns, Set<ColumnVector> built) {
    this.chunk = chunk;
    steps = route.steps().toArray(new Step[0]);
    leaf = route.leaf();
    vectors = new ColumnVector[steps.length];
    sizes = new int[steps.length];
    rowNodes = new FileNode[steps.length];
    vectors[0] = columns[steps[0].child()];
    int shared = 0;
    for (int depth = 1; depth < steps.length; depth++) {
      vectors[depth] = Children.vector(vectors[depth - 1], steps[depth].child());
      FileNode above = steps[depth - 1].entries();
      rowNodes[depth] = above != null ? above : rowNodes[depth - 1];
      shared += built.add(vectors[depth - 1]) ? 0 : 1;
    }
    firstOwn = shared;
  }

  void open(RowGroup group, PositionedReadable file) {
    ColumnMetaData own = group.columns.get(leaf.firstLeaf()).meta_data;
    chunk.open(own, NanoDigits.Source.of(file, own));
    entries = entry = 0;
  }

  /** The rows that start in the current page, up to a limit. A batch of no more holds few pages. */
  int rowsAtHand(int limit) throws IOException {
    if ((entry == entries && !turnPage(false)) || rowsLeftInPage == 0) {
      throw new EOFException("a column has fewer rows than its row group");
    }
    return Math.min(limit, rowsLeftInPage);
  }

  /** Reads rows that are at hand into vectors that were reset. */
  void read(int rows) throws IOException {
    Arrays.fill(sizes, 0);
    rowsLeftInPage -= rows;
    LeafValues values = chunk.values();
    if (leaf.repetition() > 0) {
      readEntries(entriesIn(rows));
      // The last row may go on in the next pages.
      while (entry == entries && turnPage(true)) {
        readEntries(entriesIn(0));
      }
    } else if (values != null && chunk.definitions().skips(rows, leaf.definition())) {
      entry += rows;
      values.read(rows, vectors[steps.length - 1]);
    } else {
      readEntries(rows);
    }
  }

  private boolean turnPage(boolean keepsStrings) throws IOException {
    entries = chunk.next(keepsStrings);
    entry = 0;
    int[] repetitions = chunk.repetitions();
    int repeats = 0;
    for (int i = 0; leaf.repetition() > 0 && i < entries; i++) {
      repeats += -repetitions[i] >>> 31;
    }
    rowsLeftInPage = entries - repeats;
    return entries > 0;
  }

  /** The entries in this page up to the start of the row after so many. */
  private int entriesIn(int rows) {
    int[] repetitions = chunk.repetitions();
    int end = entry;
    for (int started = 0; end < entries; end++) {
      started += (repetitions[end] - 1) >>> 31;
      if (started > rows) {
        break;
      }
    }
    return end - entry;
  }

  private void readEntries(int count) throws IOException {
    chunk.definitions().read(definitions.reserve(count), count);
    int present = 0;
    for (int depth = firstOwn; depth < steps.length; depth++) {
      int rows = leaf.repetition() > 0 ? findRows(depth, count) : count;
      if (vectors[depth].isNull.length < sizes[depth] + rows) {
        vectors[depth].ensureSize(2 * (sizes[depth] + rows), true);
      }
      present =
          markNulls(depth, (leaf.repetition() > 0 ? rowDefinitions : definitions).array(), rows);
      if (steps[depth].entries() != null) {
        addCollections((MultiValuedColumnVector) vectors[depth], sizes[depth], rows);
      }
      sizes[depth] += rows;
    }
    entry += count;
    LeafValues values = chunk.values();
    if (values != null) {
      values.read(presentRows.array(), present, vectors[steps.length - 1]);
    }
  }

  /**
   * Counts the entries that start a row of this vector, and notes each one's level and first child.
   */
  private int findRows(int depth, int count) {
    FileNode own = rowNodes[depth];
    int mostRepetition = own == null ? 0 : own.repetition();
    int leastDefinition = own == null ? 0 : own.definition();
    FileNode children = steps[depth].entries();
    int childRepetition = children == null ? -1 : children.repetition();
    int childDefinition = children == null ? 0 : children.definition();
    int[] repetitions = chunk.repetitions();
    int[] levels = definitions.array();
    int[] rowLevels = rowDefinitions.reserve(count);
    int[] starts = childStarts.reserve(count + 1);
    int rows = 0;
    int child = children == null ? 0 : sizes[depth + 1];
    for (int i = 0; i < count; i++) {
      int repetition = repetitions[entry + i];
      int level = levels[i];
      rowLevels[rows] = level;
      starts[rows] = child;
      rows += ~((mostRepetition - repetition) | (level - leastDefinition)) >>> 31;
      child += ~((childRepetition - repetition) | (level - childDefinition)) >>> 31;
    }
    starts[rows] = child;
    return rows;
  }

  /** Also lists the other rows, and returns how many they are. */
  private int markNulls(int depth, int[] levels, int rows) {
    boolean[] isNull = vectors[depth].isNull;
    int[] present = presentRows.reserve(rows);
    int presentAt = steps[depth].presentAt();
    int first = sizes[depth];
    int count = 0;
    for (int i = 0; i < rows; i++) {
      int absent = (levels[i] - presentAt) >>> 31;
      isNull[first + i] = IS_SET[absent];
      present[count] = first + i;
      count += 1 - absent;
    }
    vectors[depth].noNulls &= count == rows;
    return count;
  }

  private void addCollections(MultiValuedColumnVector collections, int first, int rows) {
    int[] starts = childStarts.array();
    if (first > 0) {
      collections.lengths[first - 1] = starts[0] - collections.offsets[first - 1];
    }
    for (int i = 0; i < rows; i++) {
      collections.offsets[first + i] = starts[i];
      collections.lengths[first + i] = (long) starts[i + 1] - starts[i];
    }
    collections.childCount = starts[rows];
  }
}
