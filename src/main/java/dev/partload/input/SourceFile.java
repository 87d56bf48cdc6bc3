package dev.partload.input;

import dev.partload.io.InputFile;
import dev.partload.table.FileLayout;
import dev.partload.table.FileView;
import dev.partload.table.StoredPartition;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file that a job reads.
 *
 * @param layout how to read a table's file; null for an input of {@code load}
 * @param resumption where to start in an input that has grown, which is then read in one piece
 * @param partitionValues those of the partition that a table's file lies in
 * @param view what reads a table's file in place of its format
 */
public record SourceFile(
    InputFile file,
    @Nullable FileLayout layout,
    List<String> partitionValues,
    @Nullable Resumption resumption,
    @Nullable FileView view)
    implements Serializable {
  public SourceFile(InputFile file, @Nullable FileLayout layout, List<String> partitionValues) {
    this(file, layout, partitionValues, null, null);
  }

  /** As in Hive, an empty file holds no rows, whatever its format. */
  public static List<SourceFile> of(List<StoredPartition> partitions) {
    List<SourceFile> files = new ArrayList<>();
    for (StoredPartition partition : partitions) {
      List<String> values = partition.values();
      for (InputFile file : partition.files()) {
        if (file.length() > 0) {
          files.add(
              new SourceFile(file, partition.layout(), values, null, partition.views().get(file)));
        }
      }
    }
    return files;
  }

  /** The same file, where a copy of it lies. */
  public SourceFile at(InputFile copy) {
    return new SourceFile(copy, layout, partitionValues, resumption, view);
  }

  public SourceFile withPartitionValues(List<String> values) {
    return new SourceFile(file, layout, values, resumption, view);
  }

  public SourceFile resumed(@Nullable Resumption from) {
    return new SourceFile(file, layout, partitionValues, from, view);
  }

  public static SourceFile ofInput(InputFile file) {
    return new SourceFile(file, null, List.of());
  }
}
