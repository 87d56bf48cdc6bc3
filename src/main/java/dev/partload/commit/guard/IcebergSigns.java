package dev.partload.commit.guard;

import dev.partload.commit.store.CommitFileSystem;
import dev.partload.commit.store.PathText;
import dev.partload.io.RealPathMap;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Knows the folder of an Iceberg table by its metadata, whichever catalog it belongs to. */
final class IcebergSigns {
  private final CommitFileSystem store;
  private final Map<String, Boolean> known = new HashMap<>();

  IcebergSigns(CommitFileSystem store) {
    this.store = store;
  }

  boolean isTable(String folder) throws IOException {
    Boolean answer = known.get(folder);
    if (answer == null) {
      String metadata = folder + "/metadata";
      CommitFileSystem.Entry entry = store.status(metadata);
      answer =
          entry != null
              && entry.folder()
              && store.names(metadata).stream().anyMatch(name -> name.contains(".metadata.json"));
      known.put(folder, answer);
    }
    return answer;
  }

  /** The table that this folder is or lies in, or null. */
  @Nullable String around(String folder) throws IOException {
    String real = RealPathMap.real(new Path(store.locationOf(folder))).toUri().getPath();
    for (String above = real; !above.equals("/"); above = PathText.parent(above)) {
      if (isTable(above)) {
        return above;
      }
    }
    return null;
  }
}
