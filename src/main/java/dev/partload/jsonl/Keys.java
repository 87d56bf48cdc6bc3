package dev.partload.jsonl;

import static dev.partload.jsonl.JsonScanner.INVALID;
import static dev.partload.jsonl.JsonScanner.afterSpaces;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.delimited.token.ReaderLimits;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.LittleEndian;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The keys that the objects at one place have had, each with all that is written between the values
 * around it. So one comparison finds a key, and checks the comma, the spaces and the colon.
 */
final class Keys {
  private static final int MOST_KEPT = 4 * ReaderLimits.COLUMNS;
  private static final Key NOWHERE = new Key();

  /** Comes before each object's first key. */
  final Key start = new Key();

  private final Function<String, @Nullable JsonColumn> fieldOf;
  private @Nullable Key[] table = new Key[16];
  private int kept;

  /** Such as {@code , "id": }, or else an object's end. */
  static final class Key {
    /** Null for an end. */
    final @Nullable String text;

    final @Nullable JsonColumn field;

    /** The same field, if it is one. */
    final @Nullable ScalarColumn scalar;

    final int length;
    private final long[] words;
    private final long head;
    private final long headMask;
    private final long tail;
    private final long tailMask;
    private final int hash;

    /** The one that last came after it, which seldom changes. */
    private Key next;

    private @Nullable Key sameSlot;

    /** One that is nowhere. */
    private Key() {
      text = null;
      field = null;
      scalar = null;
      length = hash = 0;
      words = new long[0];
      head = 1;
      headMask = tail = tailMask = 0;
      next = this;
    }

    private Key(byte[] token, int hash, @Nullable String text, @Nullable JsonColumn field) {
      this.text = text;
      this.field = field;
      scalar = field instanceof ScalarColumn column ? column : null;
      this.hash = hash;
      next = NOWHERE;
      length = token.length;
      words = new long[length / Long.BYTES + 2];
      byte[] padded = Arrays.copyOf(token, words.length * Long.BYTES);
      Arrays.setAll(words, i -> LittleEndian.getLong(padded, i * Long.BYTES));
      head = words[0];
      tail = words[1];
      headMask = firstBytes(length);
      tailMask = firstBytes(length - Long.BYTES);
    }

    private boolean isAt(byte[] bytes, int at) {
      long differences =
          ((LittleEndian.getLong(bytes, at) & headMask) ^ head)
              | ((LittleEndian.getLong(bytes, at + Long.BYTES) & tailMask) ^ tail);
      // It has no line feed, so this ends with the line at the latest.
      for (int done = 2 * Long.BYTES; done < length && differences == 0; done += Long.BYTES) {
        differences =
            (LittleEndian.getLong(bytes, at + done) & firstBytes(length - done))
                ^ words[done / Long.BYTES];
      }
      return differences == 0;
    }
  }

  Keys(Function<String, @Nullable JsonColumn> fieldOf) {
    this.fieldOf = fieldOf;
  }

  /** Of some bytes that have slack after them. */
  static int hash(byte[] bytes, int start, int end) {
    long hash = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      long word = LittleEndian.getLong(bytes, at) & firstBytes(end - at);
      hash = (hash ^ word) * LittleEndian.GOLDEN_RATIO;
      hash ^= hash >>> Integer.SIZE;
    }
    return (int) ((hash * LittleEndian.GOLDEN_RATIO) >>> Integer.SIZE);
  }

  /**
   * Takes an object's opening brace or the end of a value in it. Null if what follows is not JSON.
   */
  @Nullable Key after(Key previous, byte[] bytes, int at) {
    return previous.next.isAt(bytes, at) ? previous.next : find(previous, bytes, at);
  }

  private @Nullable Key find(Key previous, byte[] bytes, int at) {
    int quote = afterSpaces(bytes, previous == start ? at + 1 : at);
    boolean isEnd = bytes[quote] == '}';
    if (!isEnd && previous != start) {
      if (bytes[quote] != ',') {
        return null;
      }
      quote = afterSpaces(bytes, quote + 1);
    }
    int end = isEnd ? quote + 1 : JsonScanner.string(bytes, quote);
    if (!isEnd && (end == INVALID || (end = JsonScanner.afterColon(bytes, end)) == INVALID)) {
      return null;
    }
    int hash = hash(bytes, at, end);
    Key key = table[hash & (table.length - 1)];
    while (key != null && !(key.hash == hash && key.isAt(bytes, at))) {
      key = key.sameSlot;
    }
    if (key == null) {
      return add(bytes, at, end, isEnd ? INVALID : quote);
    }
    previous.next = key;
    return key;
  }

  /** Null if an escape in it is half a character. */
  private @Nullable Key add(byte[] bytes, int at, int end, int quote) {
    String text = null;
    if (quote != INVALID) {
      ByteBuilder plain = new ByteBuilder(end - at);
      if (JsonScanner.unescape(bytes, quote, plain) == INVALID) {
        return null;
      }
      text = new String(plain.array(), 0, plain.size(), UTF_8);
    }
    Key key =
        new Key(
            Arrays.copyOfRange(bytes, at, end),
            hash(bytes, at, end),
            text,
            text == null ? null : fieldOf.apply(text));
    if (kept < MOST_KEPT) {
      if (2 * ++kept > table.length) {
        grow();
      }
      put(key);
    }
    return key;
  }

  private void grow() {
    @Nullable Key[] old = table;
    table = new Key[2 * old.length];
    for (Key first : old) {
      for (Key key = first, rest; key != null; key = rest) {
        rest = key.sameSlot;
        put(key);
      }
    }
  }

  private void put(Key key) {
    int slot = key.hash & (table.length - 1);
    key.sameSlot = table[slot];
    table[slot] = key;
  }

  /** A mask for so many bytes of a word, or for all or none. */
  private static long firstBytes(int count) {
    return LittleEndian.firstBytes(-1, Math.max(0, count));
  }
}
