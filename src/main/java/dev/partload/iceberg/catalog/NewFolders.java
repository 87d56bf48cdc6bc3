package dev.partload.iceberg.catalog;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.TableLocation;
import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.io.RealPathMap;
import dev.partload.io.UsageException;
import dev.partload.table.Table;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Keeps a new Iceberg table's files apart from those of others. */
final class NewFolders {
  private static final Set<String> OWN = Set.of("data", "metadata");

  private NewFolders() {}

  /** A first load that died may have left files under data and metadata, which no table names. */
  static void checkVacant(Table designed, Catalog catalog, Configuration conf) throws IOException {
    Path folder = new Path(designed.location());
    for (FileStatus entry : list(folder, conf)) {
      String name = entry.getPath().getName();
      if (!Locations.isHidden(name) && !(entry.isDirectory() && OWN.contains(name))) {
        throw refusal(
            designed,
            "it already has " + Messages.printable(Locations.shown(entry.getPath())),
            "Name an empty folder as its location.");
      }
    }
    if (!designed.location().equals(catalog.defaultLocation(designed.name()))) {
      for (TableLocation other : catalog.tableLocations(designed.name().database())) {
        Path its = new Path(other.location());
        if (!other.name().equals(designed.name())
            && Objects.equals(its.toUri().getAuthority(), folder.toUri().getAuthority())
            && RealPathMap.isWithin(folder, its)) {
          throw refusal(
              designed, "that belongs to the table " + other.name(), "Name a folder of its own.");
        }
      }
    }
  }

  static boolean holdsMetadata(String location, Configuration conf) throws IOException {
    return Arrays.stream(list(new Path(location, "metadata"), conf))
        .anyMatch(file -> file.getPath().getName().contains(".metadata.json"));
  }

  static UsageException refusal(Table designed, String cause, String wayOut) {
    return new UsageException(
        "Will not create "
            + designed.name()
            + " in "
            + Messages.printable(Locations.shown(designed.location()))
            + ": "
            + cause
            + ". "
            + wayOut);
  }

  private static FileStatus[] list(Path folder, Configuration conf) throws IOException {
    try {
      return folder.getFileSystem(conf).listStatus(folder);
    } catch (FileNotFoundException e) {
      return new FileStatus[0];
    }
  }
}
