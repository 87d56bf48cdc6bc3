package dev.partload.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.xerial.snappy.OSInfo;

/**
 * Copies Snappy's native code for this machine to a file, which the launcher then keeps. Snappy
 * would otherwise find and unpack it in each run, while all reducers wait for 35 ms.
 */
public final class SnappyUnpacker {
  private SnappyUnpacker() {}

  public static void main(String[] args) throws IOException {
    String name =
        "native/"
            + OSInfo.getNativeLibFolderPathForCurrentOS()
            + "/"
            + System.mapLibraryName("snappyjava");
    try (InputStream code = Objects.requireNonNull(OSInfo.class.getResourceAsStream(name), name)) {
      Files.copy(code, Path.of(args[0]));
    }
  }
}
