package dev.partload.table;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** A source of rows, a batch at a time. */
public interface BatchReader extends Closeable {
  /**
   * The next batch, shaped as {@link Vectors} says, or null at the end. It may be empty. The caller
   * may drop rows from it, and must be done with it before the next call.
   */
  @Nullable VectorizedRowBatch next() throws IOException;
}
