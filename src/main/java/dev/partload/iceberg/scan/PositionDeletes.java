package dev.partload.iceberg.scan;

import dev.partload.io.BadInputException;
import dev.partload.io.InputFile;
import dev.partload.io.Messages;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.BatchReader;
import dev.partload.table.value.Values;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Deletes rows by their data file's location and their position in it. */
final class PositionDeletes extends Deletes<Map<String, int[]>> {
  private static final long serialVersionUID = 1;

  PositionDeletes(InputFile file, ReadSchema schema) {
    super(file, schema);
  }

  /** Takes the location as the manifest spells it. */
  void mark(String dataFile, BitSet deleted, Configuration conf) throws IOException {
    for (int position : content(conf).getOrDefault(dataFile, new int[0])) {
      deleted.set(position);
    }
  }

  @Override
  Map<String, int[]> read(BatchReader rows) throws IOException {
    Map<String, IntStream.Builder> found = new HashMap<>();
    for (VectorizedRowBatch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int row = 0; row < batch.size; row++) {
        if (!(Values.get(batch.cols[0], ColumnType.STRING, row) instanceof String location
            && Values.get(batch.cols[1], ColumnType.BIGINT, row) instanceof Long position)) {
          throw new BadInputException(
              "The delete file "
                  + Messages.printable(file.shownName())
                  + " has a row without file_path or pos, so it is not known which rows are deleted. Roll the table back to a snapshot without it.");
        }
        found
            .computeIfAbsent(location, unused -> IntStream.builder())
            .add(Math.toIntExact(position));
      }
    }

    Map<String, int[]> positions = new HashMap<>();
    found.forEach((location, ofFile) -> positions.put(location, ofFile.build().toArray()));
    return positions;
  }
}
