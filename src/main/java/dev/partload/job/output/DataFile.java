package dev.partload.job.output;

import dev.partload.format.BatchWriter;
import dev.partload.format.FileMetrics;
import dev.partload.format.FilePart;
import dev.partload.format.WriterFactory;
import dev.partload.io.Locations;
import dev.partload.job.rows.RecordBlocks;
import dev.partload.plan.PartitionKey;
import dev.partload.target.WrittenFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.Objects;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One data file while it is written. */
public final class DataFile {
  private final FileSystem fs;
  private final Path folder;
  private final WriterFactory writers;
  private @Nullable FSDataOutputStream stream;
  private @Nullable BatchWriter writer;
  private long rows;
  private long size;
  private long mostGrowth;

  DataFile(FileSystem fs, Path folder, WriterFactory writers) {
    this.fs = fs;
    this.folder = folder;
    this.writers = writers;
  }

  boolean isOpen() {
    return stream != null;
  }

  void open(String name) throws IOException {
    stream = fs.create(Locations.plainChild(folder, name), false);
    writer = writers.create(new FSDataOutputStream(CloseShieldOutputStream.wrap(stream), null));
  }

  void write(VectorizedRowBatch batch) throws IOException {
    Objects.requireNonNull(writer).write(batch);
    grow(batch.size);
  }

  /**
   * Writes a block's records from one on, at most a batch of them, and returns where it stopped.
   */
  int writeRecords(byte[] block, int start, int end) throws IOException {
    BatchWriter open = Objects.requireNonNull(writer);
    int at = start;
    int count = 0;
    for (; at < end && count < VectorizedRowBatch.DEFAULT_SIZE; count++) {
      int next = RecordBlocks.end(block, at);
      open.writeRecord(block, RecordBlocks.start(block, at), next);
      at = next;
    }
    grow(count);
    return at;
  }

  /** Adds a part, whose bytes are the next of these blocks. */
  void append(FilePart part, Iterator<BytesWritable> blocks) throws IOException {
    BatchWriter open = Objects.requireNonNull(writer);
    OutputStream out = open.append(part);
    long left = part.length();
    while (left > 0 && blocks.hasNext()) {
      BytesWritable block = blocks.next();
      out.write(block.getBytes(), 0, block.getLength());
      left -= block.getLength();
    }
    if (left != 0) {
      throw new IOException(
          "The shuffle gave " + (part.length() - left) + " bytes for a part of " + part.length());
    }
    rows += part.rows();
    size = open.estimatedSize();
  }

  boolean hasRoomFor(FilePart part, long mostBytes) {
    return size + part.length() <= mostBytes;
  }

  /** Whether one more batch would take it past a size. */
  boolean isFull(long mostBytes) {
    return size + mostGrowth > mostBytes;
  }

  /** Writes the file's end, and leaves its sync and close to the closer. */
  WrittenFile finish(
      FileCloser closer, Path published, PartitionKey partition, int slot, boolean isInSinksOrder)
      throws IOException, InterruptedException {
    FileMetrics metrics = Objects.requireNonNull(writer).finish();
    FSDataOutputStream finished = Objects.requireNonNull(stream);
    long length = finished.getPos();
    stream = null;
    closer.syncAndClose(finished);
    return new WrittenFile(
        published, partition, slot, writers.extension(), rows, length, isInSinksOrder, metrics);
  }

  private void grow(int moreRows) throws IOException {
    long newSize = Objects.requireNonNull(writer).estimatedSize();
    rows += moreRows;
    mostGrowth = Math.max(mostGrowth, newSize - size);
    size = newSize;
  }

  /** Lets go of a file that will not be published. */
  void abandon() {
    IOUtils.closeStream(stream);
  }
}
