package dev.partload.io;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Files or folders, each with a value, that are found under any of their names. A local one is
 * known both as it was written and with its links followed. A name node may go by several names, so
 * those are not compared.
 */
public final class RealPathMap<T> {
  private final Map<String, T> values = new HashMap<>();

  /** Takes a qualified path, as the other methods do. */
  public RealPathMap<T> put(Path place, T value) throws IOException {
    for (String name : names(place)) {
      values.putIfAbsent(name, value);
    }
    return this;
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  /** The value of this very place. */
  public @Nullable T at(Path place) throws IOException {
    for (String name : names(place)) {
      if (values.containsKey(name)) {
        return values.get(name);
      }
    }
    return null;
  }

  /** The value of this place, or of a folder that holds it. */
  public @Nullable T around(Path place) throws IOException {
    for (String name : names(place)) {
      for (int end = name.length(); end > 0; end = name.lastIndexOf('/', end - 1)) {
        T value = values.get(name.substring(0, end));
        if (value != null) {
          return value;
        }
      }
    }
    return null;
  }

  /** Whether the first is the second, or lies under it. */
  public static boolean isWithin(Path inner, Path outer) throws IOException {
    return below(inner, outer) != null;
  }

  /** The rest of the first path after the second, such as "/a/b", or null if it lies elsewhere. */
  public static @Nullable String below(Path inner, Path outer) throws IOException {
    Set<String> folders = names(outer);
    for (String name : names(inner)) {
      for (String folder : folders) {
        if ((name + "/").startsWith(folder + "/")) {
          return name.substring(folder.length());
        }
      }
    }
    return null;
  }

  /** With its links followed, as far as it exists. */
  public static Path real(Path place) throws IOException {
    return Locations.isLocal(place)
        ? new Path("file", null, new File(place.toUri().getPath()).getCanonicalPath())
        : place;
  }

  public static boolean isLink(Path place) {
    return Locations.isLocal(place) && Files.isSymbolicLink(Locations.local(place));
  }

  /** None ends in a slash, not even the root's. */
  private static Set<String> names(Path place) throws IOException {
    // Unlike a name node, a bucket has one name, but it has two schemes.
    String scheme =
        Locations.isOnS3(place)
            ? "s3:" + place.toUri().getAuthority()
            : place.toUri().getScheme() + ":";
    String path = place.toUri().getPath();
    Set<String> names = new LinkedHashSet<>();
    if (path.length() <= 1) {
      return Set.of(scheme);
    }
    if (Locations.isLocal(place)) {
      File file = new File(path);
      String real = file.getCanonicalPath();
      names.add(scheme + (real.equals("/") ? "" : real));
      if (!real.equals(path)) {
        // If it is itself a link, this is where the link lies.
        names.add(scheme + new File(file.getParentFile().getCanonicalFile(), file.getName()));
      }
    }
    names.add(scheme + path);
    return names;
  }
}
