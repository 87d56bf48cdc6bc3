package dev.partload.load;

import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.io.RealPathMap;
import dev.partload.io.UsageException;
import dev.partload.load.listing.InputListing;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What partload itself writes, which a folder or glob of inputs must not bring back in. */
final class OwnOutput implements InputListing.Exclusions {
  private final LoadContext env;
  private final LoadRequest request;
  private final @Nullable Table table;
  private final RealPathMap<String> places = new RealPathMap<>();
  private @Nullable Path warehouse;

  OwnOutput(LoadContext env, LoadRequest request, @Nullable Table table) throws IOException {
    this.env = env;
    this.request = request;
    this.table = table;
    if (request.report() != null) {
      places.put(request.report(), "the report");
    }
    if (isInTheTable(request.rejectsFolder())) {
      throw new UsageException(
          "--rejects lies among the files of " + request.table() + ". Name another folder.");
    }
  }

  @Override
  public boolean excludes(FileStatus found, boolean named) throws IOException {
    String what = describe(found, named);
    if (what == null) {
      return false;
    }
    String shown = Messages.printable(Locations.shown(found.getPath()));
    if (named) {
      throw new UsageException(
          "The input "
              + shown
              + " is "
              + what
              + ", so loading it would double rows. Name only the files to load.");
    }
    env.listener().note("Leaving out " + shown + ", which is " + what + ".");
    return true;
  }

  private @Nullable String describe(FileStatus found, boolean named) throws IOException {
    Path path = found.getPath();
    if (isInTheTable(path)) {
      return "part of the table " + request.table();
    }
    if (!found.isDirectory()) {
      return places.isEmpty() ? null : places.at(path);
    }
    if (isTheWarehouse(path) || has(path, ".catalog")) {
      return "a warehouse";
    }
    if (named) {
      return null;
    }
    if (has(path, ".partload")) {
      return "a table's folder";
    }
    return path.getName().contains("-") && has(path, "rejects.jsonl")
        ? "a folder of bad rows"
        : null;
  }

  /** Readers pass over a folder such as _incoming, and over one that is no partition. */
  private boolean isInTheTable(Path path) throws IOException {
    String dataFolder =
        table != null && table.isIceberg() ? table.properties().get("write.data.path") : null;
    if (dataFolder != null && below(path, Locations.qualified(dataFolder, env.conf())) != null) {
      return true;
    }
    String rest = table == null ? null : below(path, new Path(table.location()));
    if (table == null || rest == null) {
      return false;
    }
    String first = rest.isEmpty() ? "" : rest.split("/", -1)[1];
    if (first.isEmpty() || first.equals(".partload") || first.startsWith(".hive-staging")) {
      return true;
    }
    return !Locations.isHidden(first) && (!table.isPartitioned() || first.contains("="));
  }

  private boolean isTheWarehouse(Path folder) throws IOException {
    if (warehouse == null) {
      warehouse = new Path(env.catalog().defaultLocation(TableName.DEFAULT_DATABASE));
    }
    return "".equals(below(folder, warehouse));
  }

  private boolean has(Path folder, String name) throws IOException {
    // What keeps hidden folders cannot lie on S3, where each look takes two calls.
    return !(Locations.isOnS3(folder) && Locations.isHidden(name))
        && folder.getFileSystem(env.conf()).exists(new Path(folder, name));
  }

  /** Two clusters often have the same paths. */
  private @Nullable String below(Path inner, Path outer) throws IOException {
    String rest = RealPathMap.below(inner, outer);
    return rest != null
            && (Locations.isLocal(inner) || Objects.equals(server(inner), server(outer)))
        ? rest
        : null;
  }

  private @Nullable String server(Path path) throws IOException {
    return path.getFileSystem(env.conf()).getCanonicalServiceName();
  }
}
