package dev.partload.table;

import dev.partload.io.InputFile;
import java.util.List;
import java.util.Map;

/**
 * A partition and its files, as they were when they were listed.
 *
 * @param name empty for an unpartitioned table
 * @param values of the partition columns, which its files do not hold
 * @param layout how its files are read
 * @param isCounted whether the catalog knows how many rows these files hold
 * @param files the oldest first
 * @param folders the names of those in it that readers may look into
 * @param views of the files that their format cannot read alone
 */
public record StoredPartition(
    String name,
    List<String> values,
    FileLayout layout,
    Bucketing bucketing,
    boolean isCounted,
    List<InputFile> files,
    List<String> folders,
    Map<InputFile, FileView> views) {
  public long bytes() {
    return files.stream().mapToLong(InputFile::length).sum();
  }

  public boolean needsRewriting(InputFile file) {
    FileView view = views.get(file);
    return view != null && view.needsRewriting();
  }

  public StoredPartition withFiles(List<InputFile> some) {
    return new StoredPartition(name, values, layout, bucketing, isCounted, some, folders, views);
  }
}
