package dev.partload.job.output;

import dev.partload.format.FilePart;
import dev.partload.format.WriterFactory;
import dev.partload.format.WriterResources;
import dev.partload.io.Locations;
import dev.partload.job.task.AbortMarkers;
import dev.partload.job.task.LoadCounter;
import dev.partload.job.task.TaskFolder;
import dev.partload.job.task.TaskPlan;
import dev.partload.plan.DataFolder;
import dev.partload.plan.Sink;
import dev.partload.registry.StorageFormats;
import dev.partload.table.FileLayout;
import dev.partload.table.value.Vectors;
import dev.partload.target.WrittenFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.jspecify.annotations.Nullable;

/**
 * Writes a task's groups, one after another: each into a file, and into more only where one would
 * grow too large.
 */
public final class TaskFiles implements Closeable {
  private final IdentityHashMap<FileLayout, WriterFactory> writers = new IdentityHashMap<>();
  private final List<WrittenFile> written = new ArrayList<>();
  private final FileCloser closer = new FileCloser();
  private final TaskAttemptContext task;
  private final TaskPlan plan;
  private final int threads;
  private final FileSystem fs;
  private final Path attemptFolder;
  private final Path publishedFolder;
  private final @Nullable FinalFiles finalFiles;
  private final boolean isInSinksOrder;
  private final AbortMarkers stopSigns;
  private final VectorizedRowBatch noRows;

  /** It is never closed: its writers hold nothing, and closing it starts a pool of threads. */
  private final MultipleOutputs<DataFile, VectorizedRowBatch> outputs;

  private String partition = "";
  private int slot;
  private @Nullable DataFile file;
  private String fileName = "";
  private Path published;
  private boolean isFinished;

  public TaskFiles(
      TaskInputOutputContext<?, ?, DataFile, VectorizedRowBatch> task, TaskPlan plan, int threads)
      throws IOException {
    this.task = task;
    this.plan = plan;
    this.threads = threads;
    fs = plan.folder().getFileSystem(task.getConfiguration());
    attemptFolder = TaskFolder.attemptFolder(task);
    publishedFolder = plan.outputFolder();
    published = publishedFolder;
    DataFolder dataFolder = plan.job().output().dataFolder();
    finalFiles = dataFolder == null ? null : new FinalFiles(dataFolder, task);
    isInSinksOrder = plan.job().keepsSinksOrder();
    stopSigns = new AbortMarkers(task.getConfiguration(), plan);
    noRows = Vectors.batch(plan.job().output().layout().columns(), 1);
    outputs = new MultipleOutputs<>(task);
  }

  /** Ends the last group's file. */
  public void startGroup(String newPartition, int newSlot)
      throws IOException, InterruptedException {
    finishFile();
    partition = newPartition;
    slot = newSlot;
    if (slot == 0) {
      task.getCounter(LoadCounter.PARTITIONS_WRITTEN).increment(1);
    }
  }

  /** Returns once all the files are synced. */
  public List<WrittenFile> finish() throws IOException, InterruptedException {
    finishFile();
    closer.await();
    if (finalFiles != null) {
      finalFiles.sync();
    }
    isFinished = true;
    return written;
  }

  @Override
  public void close() throws IOException {
    closer.close();
    if (file != null) {
      file.abandon();
    }
    if (finalFiles != null && !isFinished) {
      finalFiles.discard();
    }
    for (WriterFactory factory : writers.values()) {
      factory.close();
    }
  }

  void append(FilePart part, Iterator<BytesWritable> blocks)
      throws IOException, InterruptedException {
    if (file != null && !file.hasRoomFor(part, mostFileBytes())) {
      finishFile();
    }
    openFile().append(part, blocks);
  }

  void writeRecords(BytesWritable block) throws IOException, InterruptedException {
    for (int at = 0; at < block.getLength(); ) {
      DataFile open = openFile();
      at = open.writeRecords(block.getBytes(), at, block.getLength());
      if (open.isFull(mostFileBytes())) {
        finishFile();
      }
    }
  }

  /** MultipleOutputs opens a file for its first batch. */
  private DataFile openFile() throws IOException, InterruptedException {
    stopSigns.checkCancelled();
    return file != null ? file : writeToFile(noRows);
  }

  public void write(VectorizedRowBatch batch) throws IOException, InterruptedException {
    if (writeToFile(batch).isFull(mostFileBytes())) {
      finishFile();
    }
  }

  private DataFile writeToFile(VectorizedRowBatch batch) throws IOException, InterruptedException {
    stopSigns.checkCancelled();
    if (file == null) {
      file = nextFile();
    }
    outputs.write(file, batch, fileName);
    return file;
  }

  private DataFile nextFile() throws IOException {
    WriterFactory factory = writers();
    if (finalFiles == null) {
      fileName = TaskFolder.name(task) + Path.SEPARATOR + written.size();
      published = Locations.plainChild(publishedFolder, fileName);
      return new DataFile(fs, attemptFolder, factory);
    }
    Path folder = finalFiles.folder(plan.job().output().partitioning().folderOf(partition));
    published = finalFiles.next(folder, factory.extension());
    fileName = published.getName();
    return new DataFile(finalFiles.fs(), folder, factory);
  }

  /** A bucket is one file whatever its size: bucket joins count on that. */
  private long mostFileBytes() {
    return plan.job().output().bucketing().isBucketed()
        ? Long.MAX_VALUE
        : plan.job().limits().fileSize();
  }

  private void finishFile() throws IOException, InterruptedException {
    if (file != null) {
      WrittenFile finished =
          file.finish(
              closer,
              published,
              plan.job().output().partitioning().keyOf(partition),
              slot,
              isInSinksOrder);
      file = null;
      written.add(finished);
      task.getCounter(LoadCounter.ROWS_WRITTEN).increment(finished.rows());
      task.getCounter(LoadCounter.FILES_WRITTEN).increment(1);
    }
  }

  private WriterFactory writers() throws IOException {
    Sink sink = plan.job().output();
    FileLayout layout = sink.layoutOf(partition);
    WriterFactory factory = writers.get(layout);
    if (factory == null) {
      Configuration conf = task.getConfiguration();
      factory =
          StorageFormats.of(layout.storage().format())
              .writers(layout, conf, new WriterResources(plan.sizing().writerBytes(), threads));
      writers.put(layout, factory);
    }
    return factory;
  }
}
