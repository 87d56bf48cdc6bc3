package dev.partload.format.parquet.write;

import dev.partload.format.BatchWriter;
import dev.partload.format.FileMetrics;
import dev.partload.format.FileOutput;
import dev.partload.format.FilePart;
import dev.partload.format.PartWriter;
import dev.partload.format.WriterFactory;
import dev.partload.format.WriterResources;
import dev.partload.format.parquet.file.FileSchema;
import dev.partload.format.parquet.file.FileSchema.Leaf;
import dev.partload.format.parquet.file.Footer;
import dev.partload.format.parquet.file.PageCodec;
import dev.partload.format.parquet.file.RowGroupEntry;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/** Writes a task's Parquet files, one at a time, with the same buffers. */
public final class ParquetWriterFactory implements WriterFactory {
  private final List<LeafMetrics> metrics;
  private final Footer footer;
  private final DictionaryBudget budget;
  private final PageStore pages;
  private final Encoders encoders;
  private final List<LeafWriter<?>> leaves = new ArrayList<>();
  private final Shredder shredder = new Shredder();
  private final FileOutput output = new FileOutput();
  private boolean isWriting;

  public ParquetWriterFactory(
      FileSchema schema,
      PageCodec codec,
      OptionalInt level,
      long blockSize,
      WriterResources resources) {
    footer = new Footer(schema);

    metrics = LeafMetrics.of(schema.leaves());
    budget = DictionaryBudget.of(resources.memoryBytes(), blockSize, schema.leaves().size());
    pages = new PageStore(budget.rowGroupBytes());
    encoders =
        new Encoders(() -> new PagePacker(codec.newCompressor(level), pages), resources.threads());
    for (Leaf leaf : schema.leaves()) {
      leaves.add(LeafWriter.of(leaf, codec, budget, encoders));
    }
  }

  @Override
  public String extension() {
    return ".parquet";
  }

  @Override
  public BatchWriter create(FSDataOutputStream out) throws IOException {
    if (isWriting) {
      throw new IllegalStateException("the Parquet file before this one was not finished");
    }
    isWriting = true;
    output.start(out);
    output.write(Footer.magic());
    return new FileWriter();
  }

  @Override
  public Optional<PartWriter> parts() {
    return Optional.of(new RowGroups());
  }

  @Override
  public void close() throws IOException {
    encoders.close();
  }

  /** Fills one row group after another. As a part, a row group has offsets from its own start. */
  private final class RowGroups implements PartWriter {
    private long rows;
    private long bytes;

    @Override
    public void write(VectorizedRowBatch batch) throws IOException {
      bytes = 0;
      for (LeafWriter<?> leaf : leaves) {
        leaf.write(batch.cols, 0, batch.size, shredder);
        bytes += leaf.encodedBytes();
      }
      rows += batch.size;
    }

    @Override
    public boolean isFull(long mostBytes) {
      return bytes >= Math.min(mostBytes, budget.rowGroupBytes());
    }

    @Override
    public FilePart finish(OutputStream out) throws IOException {
      output.start(out);
      RowGroup group = end();
      output.drain();
      return new FilePart(
          group.num_rows, output.position(), ByteBuffer.wrap(RowGroupEntry.serialize(group)));
    }

    RowGroup end() throws IOException {
      for (LeafWriter<?> leaf : leaves) {
        leaf.startEndingChunk();
      }
      RowGroup group = new RowGroup(new ArrayList<>(leaves.size()), 0, rows);
      group.setFile_offset(output.position());
      for (LeafWriter<?> leaf : leaves) {
        ColumnMetaData chunk = leaf.endedChunk().writeTo(output, output.position());
        group.addToColumns(new ColumnChunk(0).setMeta_data(chunk));
        group.total_byte_size += chunk.total_uncompressed_size;
      }
      group.setTotal_compressed_size(output.position() - group.file_offset);
      for (int i = 0; i < leaves.size(); i++) {
        leaves.get(i).annotate(group.columns.get(i).meta_data, output);
      }
      pages.clear();
      rows = 0;
      bytes = 0;
      return group;
    }
  }

  private final class FileWriter implements BatchWriter {
    private final RowGroups groups = new RowGroups();
    private final List<Long> groupOffsets = new ArrayList<>();
    private long uncompressedBytes;

    @Override
    public void write(VectorizedRowBatch batch) throws IOException {
      groups.write(batch);
      if (groups.isFull(Long.MAX_VALUE)) {
        endRowGroup();
      }
    }

    @Override
    public OutputStream append(FilePart part) throws IOException {
      endRowGroup();
      list(RowGroupEntry.movedBy(part.metadata(), output.position()));
      return output;
    }

    @Override
    public long estimatedSize() {
      return output.position() + groups.bytes + footer.rowGroupBytes();
    }

    @Override
    public FileMetrics finish() throws IOException {
      endRowGroup();
      footer.writeTo(output);
      output.drain();
      isWriting = false;
      List<FileMetrics.OfField> fields = new ArrayList<>();
      for (LeafMetrics leaf : metrics) {
        fields.add(leaf.takeTotal());
      }
      return new FileMetrics(uncompressedBytes, groupOffsets, fields);
    }

    private void endRowGroup() throws IOException {
      if (groups.rows > 0) {
        list(groups.end());
      }
    }

    private void list(RowGroup group) {
      for (LeafMetrics leaf : metrics) {
        leaf.add(group);
      }
      footer.add(group);
      groupOffsets.add(group.file_offset);
      uncompressedBytes += group.total_byte_size;
    }
  }
}
