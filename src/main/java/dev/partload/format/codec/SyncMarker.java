package dev.partload.format.codec;

import java.util.concurrent.ThreadLocalRandom;

/** The 16 bytes between a file's blocks, by which a reader that starts midway finds the next. */
public final class SyncMarker {
  public static final int LENGTH = 16;

  private SyncMarker() {}

  /** A fixed marker could turn up in the data, as when a table holds files like its own. */
  public static byte[] random() {
    byte[] marker = new byte[LENGTH];
    ThreadLocalRandom.current().nextBytes(marker);
    return marker;
  }
}
