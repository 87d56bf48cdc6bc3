package dev.partload.commit.guard;

import dev.partload.catalog.Catalog;
import dev.partload.commit.store.Disposal;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;

/** A table's bad rows in their usual place. They follow its name, and go when it does. */
public final class RejectFolders {
  private final Configuration conf;
  private final Path parent;
  private final FileSystem fs;
  private final String prefix;

  public RejectFolders(Configuration conf, Catalog catalog, TableName table) throws IOException {
    this.conf = conf;
    parent = usualParent(conf, catalog);
    fs = parent.getFileSystem(conf);
    prefix = table + "-";
  }

  public static Path usualParent(Configuration conf, Catalog catalog) throws IOException {
    return new Path(catalog.homeFolder(conf), ".partload-rejects");
  }

  public void delete(Disposal disposal) throws IOException {
    for (Path folder : folders()) {
      if (disposal == Disposal.PURGE || !Trash.moveToAppropriateTrash(fs, folder, conf)) {
        fs.delete(folder, /* recursive= */ true);
      }
    }
  }

  public void rename(TableName name) throws IOException {
    for (Path folder : folders()) {
      Path target = new Path(parent, name + "-" + folder.getName().substring(prefix.length()));
      if (!fs.rename(folder, target)) {
        throw new IOException("The file system refused to move " + folder);
      }
    }
  }

  /** No table's name has a hyphen in it. */
  private List<Path> folders() throws IOException {
    List<Path> folders = new ArrayList<>();
    if (fs.exists(parent)) {
      for (FileStatus found : fs.listStatus(parent, path -> path.getName().startsWith(prefix))) {
        folders.add(found.getPath());
      }
    }
    return folders;
  }
}
