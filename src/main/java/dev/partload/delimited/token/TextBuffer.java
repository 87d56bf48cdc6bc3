package dev.partload.delimited.token;

import java.io.IOException;
import java.io.InputStream;

/** A window on a stream of text, small enough to stay in the cache unless a record is larger. */
public final class TextBuffer {
  public static final int USUAL_BYTES = 256 * 1024;

  private final int windowBytes;

  public byte[] bytes;
  public int position;
  public int limit;

  /** The bytes before this place are known to be ASCII. */
  public int asciiEnd;

  /** Whether the stream has nothing after the limit. */
  public boolean atEnd;

  private InputStream in = InputStream.nullInputStream();
  private long discarded;

  public TextBuffer() {
    this(USUAL_BYTES);
  }

  public TextBuffer(int windowBytes) {
    this.windowBytes = windowBytes;
    bytes = allocate(windowBytes);
  }

  public void reset(InputStream stream) {
    in = stream;
    discarded = position = limit = asciiEnd = 0;
    atEnd = false;
  }

  /** How many bytes of the stream lie before the position. */
  public long offset() {
    return discarded + position;
  }

  /** A byte past all text that is always a line feed. */
  int sentinel() {
    return bytes.length - 1;
  }

  /**
   * Moves the unread bytes to the front, and reads more after them.
   *
   * @return false if they are already more than a record may have
   */
  public boolean fill() throws IOException {
    int unread = limit - position;
    byte[] target = bytes;
    if (unread == bytes.length - Cell.SLACK) {
      if (unread > ReaderLimits.RECORD_BYTES) {
        return false;
      }
      // The largest record has its line end on top.
      target =
          allocate(
              4 * unread < ReaderLimits.RECORD_BYTES ? 4 * unread : ReaderLimits.RECORD_BYTES + 3);
    }
    System.arraycopy(bytes, position, target, 0, unread);
    bytes = target;
    discarded += position;
    position = asciiEnd = 0;
    int wanted = Math.min(bytes.length - Cell.SLACK - unread, Math.max(windowBytes, unread));
    int count = in.readNBytes(bytes, unread, wanted);
    limit = unread + count;
    atEnd = count < wanted;
    return true;
  }

  /** Where the text ends without the Ctrl-Z and the NULs that some systems put after it. */
  public int limitBeforePadding() {
    int end = limit;
    while (atEnd && end > position && (bytes[end - 1] == 0 || bytes[end - 1] == '\032')) {
      end--;
    }
    return end;
  }

  /** Moves on by so many bytes, or to the end. */
  public void skip(long count) throws IOException {
    long target = offset() + count;
    while (discarded + limit < target && !atEnd) {
      position = limit;
      fill();
    }
    position = (int) Math.min(limit, target - discarded);
  }

  /** Moves past so many line ends of any kind, and returns how many there were. */
  public int skipLines(int count) throws IOException {
    int skipped = 0;
    while (skipped < count) {
      if (limit - position < 2 && !atEnd) {
        fill();
      } else if (position == limit) {
        break;
      } else {
        byte b = bytes[position++];
        skipped +=
            (b == '\n' || (b == '\r' && (position == limit || bytes[position] != '\n'))) ? 1 : 0;
      }
    }
    return skipped;
  }

  private static byte[] allocate(int capacity) {
    byte[] bytes = new byte[capacity + Cell.SLACK];
    bytes[bytes.length - 1] = '\n';
    return bytes;
  }
}
