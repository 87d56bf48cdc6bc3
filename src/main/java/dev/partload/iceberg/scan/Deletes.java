package dev.partload.iceberg.scan;

import dev.partload.format.GuardedReader;
import dev.partload.io.FileRange;
import dev.partload.io.InputFile;
import dev.partload.table.StorageFormat;
import dev.partload.table.value.BatchReader;
import java.io.IOException;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A delete file. All the data files that it applies to share this object, so a process reads it
 * once for as long as it has the memory to keep the content.
 */
abstract class Deletes<T> implements Serializable {
  private static final long serialVersionUID = 1;

  final InputFile file;
  final ReadSchema schema;
  private transient @Nullable SoftReference<T> kept;

  Deletes(InputFile file, ReadSchema schema) {
    this.file = file;
    this.schema = schema;
  }

  abstract T read(BatchReader rows) throws IOException;

  final synchronized T content(Configuration conf) throws IOException {
    T content = kept == null ? null : kept.get();
    if (content == null) {
      FileRange whole = FileRange.whole(file);
      try (BatchReader rows =
          new GuardedReader(
              whole, StorageFormat.PARQUET, () -> IcebergRows.all(schema, Map.of(), whole, conf))) {
        content = read(rows);
      }
      kept = new SoftReference<>(content);
    }
    return content;
  }
}
