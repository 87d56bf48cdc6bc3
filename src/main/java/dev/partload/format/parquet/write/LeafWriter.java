package dev.partload.format.parquet.write;

import dev.partload.format.FileOutput;
import dev.partload.format.codec.Workers;
import dev.partload.format.parquet.file.FileSchema.Leaf;
import dev.partload.format.parquet.file.NanoDigits;
import dev.partload.format.parquet.file.PageCodec;
import dev.partload.format.parquet.file.Selection;
import java.io.IOException;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Fills one leaf's pages from batches. One page fills while the one before is being encoded. */
final class LeafWriter<V extends PageValues> {
  private final Leaf leaf;
  private final int column;
  private final DictionaryBudget budget;
  private final Encoders encoders;
  private final ChunkEncoder<V> chunk;
  private final NanoDigits.Collector nanoDigits = new NanoDigits.Collector();
  private final @Nullable FloatExtremes floats;
  private Page<V> filling;
  private Page<V> spare;
  private @Nullable FutureTask<?> encoding;

  /** Noted only after a wait, so that the ends of row groups do not depend on timing. */
  private long encodedBytes;

  private LeafWriter(
      Leaf leaf,
      DictionaryBudget budget,
      Encoders encoders,
      ChunkEncoder<V> chunk,
      V first,
      V second) {
    this.leaf = leaf;
    this.budget = budget;
    this.encoders = encoders;
    this.chunk = chunk;
    column = leaf.route().get(0);
    floats = leaf.isMeasured() && leaf.type().isFloating() ? new FloatExtremes() : null;
    filling = new Page<>(leaf, first);
    spare = new Page<>(leaf, second);
  }

  static LeafWriter<?> of(Leaf leaf, PageCodec codec, DictionaryBudget budget, Encoders encoders) {
    SchemaElement element = leaf.element();
    boolean fitsLong =
        switch (leaf.type().kind()) {
          case STRING, CHAR, VARCHAR, BINARY, TIMESTAMP -> element.type == Type.INT64;
          case DECIMAL -> leaf.type().isShortDecimal();
          default -> true;
        };
    if (fitsLong) {
      LongDictionary dictionary = new LongDictionary(new LongValues(element), budget);
      return new LeafWriter<>(
          leaf,
          budget,
          encoders,
          new ChunkEncoder<>(leaf, dictionary, new LongBounds(element), codec),
          new LongValues(element),
          new LongValues(element));
    }
    int kept = budget.keptBytes();
    BinaryDictionary dictionary = new BinaryDictionary(new BinaryValues(element, kept), budget);
    return new LeafWriter<>(
        leaf,
        budget,
        encoders,
        new ChunkEncoder<>(leaf, dictionary, new BinaryBounds(element), codec),
        new BinaryValues(element, kept),
        new BinaryValues(element, kept));
  }

  void write(ColumnVector[] columns, int from, int to, Shredder shredder) throws IOException {
    Selection selection =
        TextForms.toStored(shredder.shred(leaf, columns[column], from, to), leaf.element());
    long bytes = filling.values().bytesOf(selection);
    if (bytes > budget.pageBytes() && to - from > 1) {
      int middle = (from + to) >>> 1;
      write(columns, from, middle, shredder);
      write(columns, middle, to, shredder);
      return;
    }
    shredder.addLevelsTo(filling.definitions(), filling.repetitions());
    filling.values().add(selection, bytes);
    if (floats != null) {
      floats.add(selection);
    } else if (selection.vector() instanceof TimestampColumnVector times
        && leaf.element().type == Type.INT64
        && !leaf.isIceberg()) {
      nanoDigits.add(times, selection);
    }
    long pageBytes = filling.values().bytes();
    if (filling.entries() >= budget.pageEntries() || pageBytes >= budget.pageBytes()) {
      Page<V> full = takePage();
      start(packer -> chunk.add(full, packer));
      if (pageBytes > budget.keptBytes()) {
        await();
      }
    }
  }

  /** The compressed pages that are held for this row group. */
  long encodedBytes() {
    return encodedBytes + nanoDigits.size();
  }

  /** Adds what Parquet has no place for. Call it once all chunks of the row group are written. */
  void annotate(ColumnMetaData written, FileOutput out) throws IOException {
    nanoDigits.moveTo(out, written);
    if (floats != null) {
      floats.moveTo(written);
    }
  }

  void startEndingChunk() throws IOException {
    Page<V> last = takePage();
    start(packer -> chunk.addLast(last, packer));
  }

  /** Waits for the chunk that was ended. The caller writes it out. */
  ChunkEncoder<V> endedChunk() throws IOException {
    await();
    encodedBytes = 0;
    return chunk;
  }

  private Page<V> takePage() throws IOException {
    await();
    Page<V> taken = filling;
    filling = spare;
    spare = taken;
    return taken;
  }

  private void start(Encoders.Work work) throws IOException {
    encoding = encoders.start(work);
    if (encoding == null) {
      // The page is empty again, and still in the processor's cache.
      takePage();
    }
  }

  private void await() throws IOException {
    if (encoding != null) {
      Workers.await(encoding);
      encoding = null;
    }
    encodedBytes = chunk.bufferedBytes();
  }
}
