package dev.partload.job.rows;

import dev.partload.table.value.ByteBuilder;
import java.util.Arrays;

/**
 * The rows that a mapper holds of each group, in chained pages of a few arrays. With thousands of
 * groups, a buffer for each would cost several cache misses a row.
 */
public final class HeldRows {
  private static final int SMALL_PAGE = 256;
  private static final int LARGE_PAGE = 16 << 10;
  private static final int NO_PAGE = -1;

  /** Pages are sized for at least so many, since one batch can bring a thousand new ones. */
  private static final int LEAST_GROUPS = 256;

  /** G1 would give a larger array a whole region. */
  private static final int SLAB_BITS = 18;

  private static final int IN_SLAB = (1 << SLAB_BITS) - 1;

  private final long expectedBytes;

  /** A place is a slab's number, above the bits for an offset in it. */
  private byte[][] slabs = new byte[0][];

  private int pageBytes = LARGE_PAGE;

  /** For each page, by its start over the smallest size: where the next of its chain starts. */
  private int[] links = new int[0];

  private int firstFree = NO_PAGE;
  private int firstUnused;
  private int pagesInUse;

  // For each group. An end at the start of a page means that there is no room.
  private int[] starts = new int[0];
  private int[] ends = new int[0];
  private int[] sizes = new int[0];

  public HeldRows(long expectedBytes) {
    this.expectedBytes = expectedBytes;
  }

  /** To be called before rows are added to groups that are new. */
  public void expectGroups(int count) {
    if (sizes.length < count) {
      starts = Arrays.copyOf(starts, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
      sizes = Arrays.copyOf(sizes, 2 * count);
    }
    if (pagesInUse == 0) {
      // The half-empty last pages of all groups should be a small part of the memory.
      long fitting = Long.highestOneBit(expectedBytes / 8 / Math.max(LEAST_GROUPS, count));
      pageBytes = (int) Math.max(SMALL_PAGE, Math.min(LARGE_PAGE, fitting));
      firstFree = NO_PAGE;
      firstUnused = 0;
    }
  }

  public void add(int group, byte[] source, int start, int length) {
    int end = ends[group];
    if (length <= (-end & (pageBytes - 1))) {
      System.arraycopy(source, start, slabs[end >>> SLAB_BITS], end & IN_SLAB, length);
      ends[group] = end + length;
    } else {
      addAcrossPages(group, source, start, length);
    }
    sizes[group] += length;
  }

  public int size(int group) {
    return sizes[group];
  }

  /** The memory that is taken, with the unfilled ends of pages. */
  public long bytes() {
    return (long) pagesInUse * pageBytes;
  }

  /** Appends a group's rows to a block, and lets go of them. */
  public void moveTo(ByteBuilder block, int group) {
    block.reserve(sizes[group]);
    int page = starts[group];
    for (int left = sizes[group]; left > 0; left -= pageBytes) {
      block.write(slabs[page >>> SLAB_BITS], page & IN_SLAB, Math.min(left, pageBytes));
      int next = links[page / SMALL_PAGE];
      links[page / SMALL_PAGE] = firstFree;
      firstFree = page;
      pagesInUse--;
      page = next;
    }
    sizes[group] = 0;
    ends[group] = 0;
  }

  private void addAcrossPages(int group, byte[] source, int start, int length) {
    int end = ends[group];
    for (int done = 0; done < length; ) {
      if ((end & (pageBytes - 1)) == 0) {
        int page = takePage();
        if (end == 0) {
          starts[group] = page;
        } else {
          links[(end - pageBytes) / SMALL_PAGE] = page;
        }
        end = page;
      }
      int piece = Math.min(length - done, pageBytes - (end & (pageBytes - 1)));
      System.arraycopy(source, start + done, slabs[end >>> SLAB_BITS], end & IN_SLAB, piece);
      end += piece;
      done += piece;
    }
    ends[group] = end;
  }

  private int takePage() {
    pagesInUse++;
    int page = firstFree;
    if (page != NO_PAGE) {
      firstFree = links[page / SMALL_PAGE];
      return page;
    }
    if (firstUnused >>> SLAB_BITS == slabs.length) {
      addSlab();
    }
    firstUnused = Math.addExact(firstUnused, pageBytes);
    return firstUnused - pageBytes;
  }

  private void addSlab() {
    slabs = Arrays.copyOf(slabs, slabs.length + 1);
    slabs[slabs.length - 1] = new byte[1 << SLAB_BITS];
    int pages = slabs.length * ((1 << SLAB_BITS) / SMALL_PAGE);
    if (links.length < pages) {
      links = Arrays.copyOf(links, 2 * pages);
    }
  }
}
