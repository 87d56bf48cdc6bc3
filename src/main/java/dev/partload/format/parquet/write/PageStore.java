package dev.partload.format.parquet.write;

import java.util.ArrayList;
import java.util.List;

/**
 * Holds a row group's packed pages, in slabs that serve one row group after another. With an array
 * for each page, the garbage collector would copy all that is written.
 */
final class PageStore {
  /** A page as the file holds it, and the bytes that it would take uncompressed. */
  record Packed(byte[] bytes, int start, int length, int uncompressedBytes) {}

  private static final int FIRST_SLAB = 64 << 10;
  private static final int LARGEST_SLAB = 8 << 20;

  private final int largestSlab;
  private final List<byte[]> slabs = new ArrayList<>();
  private int slab;
  private int used;

  PageStore(long rowGroupBytes) {
    largestSlab = (int) Math.min(LARGEST_SLAB, rowGroupBytes / 8);
  }

  /** Room for a page, which lasts until {@link #clear}. */
  synchronized Packed allot(int length, int uncompressedBytes) {
    // At most a quarter of a slab is left unused.
    if (length > largestSlab / 4) {
      return new Packed(new byte[length], 0, length, uncompressedBytes);
    }
    while (slab == slabs.size() || used + length > slabs.get(slab).length) {
      if (slab == slabs.size()) {
        int size = slab == 0 ? FIRST_SLAB : 4 * slabs.get(slab - 1).length;
        slabs.add(new byte[Math.min(largestSlab, size)]);
      } else {
        slab++;
        used = 0;
      }
    }
    used += length;
    return new Packed(slabs.get(slab), used - length, length, uncompressedBytes);
  }

  synchronized void clear() {
    slab = 0;
    used = 0;
  }
}
