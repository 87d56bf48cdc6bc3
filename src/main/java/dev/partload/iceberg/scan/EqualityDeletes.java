package dev.partload.iceberg.scan;

import dev.partload.format.PositionedReader;
import dev.partload.io.InputFile;
import dev.partload.table.type.Column;
import dev.partload.table.value.BatchReader;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.SortKeys;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Deletes the older rows that have one of its keys. Here NULL equals NULL. */
final class EqualityDeletes extends Deletes<Set<ByteBuffer>> {
  private static final long serialVersionUID = 1;

  EqualityDeletes(InputFile file, ReadSchema keys) {
    super(file, keys);
  }

  /** Takes delete files with one schema, and the rows of a data file in that schema. */
  static void mark(
      List<EqualityDeletes> files, PositionedReader rows, BitSet deleted, Configuration conf)
      throws IOException {
    List<Set<ByteBuffer>> sets = new ArrayList<>();
    for (EqualityDeletes file : files) {
      sets.add(file.content(conf));
    }
    long lookUpsLeft = sets.stream().mapToLong(Set::size).sum();

    SortKeys encoder = files.get(0).encoder();
    ByteBuilder key = new ByteBuilder(64);
    for (VectorizedRowBatch batch = rows.next(); batch != null; batch = rows.next()) {
      // A stream leaves many delete files. They are joined once that is cheaper than asking each.
      lookUpsLeft -= (long) batch.size * (sets.size() - 1);
      if (lookUpsLeft < 0 && sets.size() > 1) {
        sets = List.of(sets.stream().flatMap(Set::stream).collect(Collectors.toSet()));
      }
      for (int row = 0; row < batch.size; row++) {
        key.setSize(0);
        encoder.append(batch, row, key);
        ByteBuffer wanted = ByteBuffer.wrap(key.array(), 0, key.size());
        for (Set<ByteBuffer> keys : sets) {
          if (keys.contains(wanted)) {
            deleted.set(Math.toIntExact(rows.position() + row));
          }
        }
      }
    }
  }

  @Override
  Set<ByteBuffer> read(BatchReader rows) throws IOException {
    Set<ByteBuffer> keys = new HashSet<>();
    SortKeys encoder = encoder();
    ByteBuilder key = new ByteBuilder(64);
    for (VectorizedRowBatch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int row = 0; row < batch.size; row++) {
        key.setSize(0);
        encoder.append(batch, row, key);
        keys.add(ByteBuffer.wrap(key.toByteArray()));
      }
    }
    return keys;
  }

  private SortKeys encoder() {
    List<SortKeys.Key> keys = new ArrayList<>();
    for (Column column : schema.shown()) {
      keys.add(new SortKeys.Key(keys.size(), column.type(), SortKeys.Order.ASCENDING_NULLS_FIRST));
    }
    return new SortKeys(keys);
  }
}
