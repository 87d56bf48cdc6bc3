package dev.partload.io;

import java.io.Serializable;
import org.apache.hadoop.fs.Path;

/** The bytes from {@code start} up to {@code end} of a file, as it was when it was listed. */
public record FileRange(InputFile file, long start, long end) implements Serializable {
  public static FileRange whole(InputFile file) {
    return new FileRange(file, 0, file.length());
  }

  public Path path() {
    return file.path();
  }

  public long length() {
    return end - start;
  }
}
