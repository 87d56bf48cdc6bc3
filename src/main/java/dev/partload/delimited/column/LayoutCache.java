package dev.partload.delimited.column;

import static dev.partload.table.value.LittleEndian.GOLDEN_RATIO;
import static dev.partload.table.value.LittleEndian.HIGH_BITS;
import static dev.partload.table.value.LittleEndian.ZEROS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.delimited.literal.TimeLayout;
import dev.partload.table.value.LittleEndian;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The layouts of a column's times, by their shape: the text with a zero for each digit. A column
 * has one shape, or some hundreds if it names months and weekdays and drops leading zeros.
 */
final class LayoutCache {
  private static final int LONGEST_TEXT = 64;
  private static final int MOST_SHAPES = 2048;

  /** Words for null recur. The rest of what is no time must not crowd out what is. */
  private static final int MOST_WITHOUT_LAYOUT = 64;

  private record Entry(long[] shape, long hash, int length, @Nullable TimeLayout layout) {}

  private final Function<String, @Nullable TimeLayout> finder;
  private final long[] shape = new long[LONGEST_TEXT / Long.BYTES];
  private @Nullable Entry[] entries = new Entry[16];
  private int size;
  private int withoutLayout;

  LayoutCache(Function<String, @Nullable TimeLayout> finder) {
    this.finder = finder;
  }

  /** For a text that is not empty. */
  @Nullable TimeLayout find(byte[] bytes, int start, int length) {
    if (length > LONGEST_TEXT) {
      return null;
    }
    int last = (length - 1) >> 3;
    long hash = shapeAt(bytes, start + 8 * last) << (-8 * length);
    shape[last] = hash;
    for (int i = 0; i < last; i++) {
      shape[i] = shapeAt(bytes, start + 8 * i);
      hash = Long.rotateLeft(hash, 21) + shape[i];
    }
    for (int slot = slot(hash); ; slot = (slot + 1) & (entries.length - 1)) {
      Entry entry = entries[slot];
      if (entry == null) {
        return size == MOST_SHAPES
            ? null
            : learn(new String(bytes, start, length, UTF_8), hash, length);
      } else if (entry.hash == hash && entry.length == length && startsAlike(entry.shape, last)) {
        return entry.layout;
      }
    }
  }

  /** Where the hashes are equal, the last words then are too. */
  private boolean startsAlike(long[] other, int words) {
    long differences = 0;
    for (int i = 0; i < words; i++) {
      differences |= shape[i] ^ other[i];
    }
    return differences == 0;
  }

  private @Nullable TimeLayout learn(String text, long hash, int length) {
    TimeLayout layout = finder.apply(text);
    if (layout == null) {
      if (withoutLayout == MOST_WITHOUT_LAYOUT) {
        return null;
      }
      withoutLayout++;
    }
    if (4 * ++size > entries.length) {
      @Nullable Entry[] old = entries;
      entries = new Entry[2 * old.length];
      for (Entry entry : old) {
        if (entry != null) {
          add(entry);
        }
      }
    }
    add(new Entry(shape.clone(), hash, length, layout));
    return layout;
  }

  private void add(Entry entry) {
    int slot = slot(entry.hash);
    while (entries[slot] != null) {
      slot = (slot + 1) & (entries.length - 1);
    }
    entries[slot] = entry;
  }

  private int slot(long hash) {
    return (int) ((hash * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(entries.length - 1L));
  }

  private static long shapeAt(byte[] bytes, int at) {
    long word = LittleEndian.getLong(bytes, at);
    long digits = (LittleEndian.nonDigits(word ^ ZEROS) ^ HIGH_BITS) >>> 7;
    return word & ~(15 * digits);
  }
}
