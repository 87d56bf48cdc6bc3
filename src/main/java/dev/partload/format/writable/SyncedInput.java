package dev.partload.format.writable;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.format.codec.Codec;
import dev.partload.format.codec.Decompressor;
import dev.partload.format.codec.SyncMarker;
import dev.partload.io.FileRange;
import dev.partload.io.UsageException;
import dev.partload.table.value.BatchReader;
import dev.partload.table.value.ByteBuilder;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.WritableUtils;

/**
 * One range of a SequenceFile or RCFile. The records from the header or a sync mark up to the next
 * mark belong to the range in which they, or their mark, start.
 */
public final class SyncedInput implements Closeable {
  /** Reads a header, and makes the reader that then owns the input. */
  public interface Opener {
    BatchReader open(SyncedInput in) throws IOException;
  }

  private static final int BUFFER_SIZE = 128 * 1024;
  private static final int SYNC_LENGTH = Integer.BYTES + SyncMarker.LENGTH;

  private final FSDataInputStream file;
  private final FileRange range;
  private final byte[] marker = new byte[SyncMarker.LENGTH];
  private final Configuration conf;
  private final ByteBuilder stored = new ByteBuilder(0);
  private Decompressor decompressor;
  private DataInputStream in;
  private long position;
  private boolean isPastRange;

  private SyncedInput(FSDataInputStream file, FileRange range, Configuration conf) {
    this.conf = conf;
    decompressor = new Decompressor(Codec.NONE, conf);
    this.file = file;
    this.range = range;
    in = buffered();
  }

  public static BatchReader open(FileRange range, Configuration conf, Opener opener)
      throws IOException {
    FSDataInputStream file = range.file().open(conf);
    try {
      return opener.open(new SyncedInput(file, range, conf));
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(file);
      throw e;
    }
  }

  public int readInt() throws IOException {
    position += Integer.BYTES;
    return in.readInt();
  }

  public int readVarInt() throws IOException {
    long value = WritableUtils.readVLong(in);
    position += WritableUtils.getVIntSize(value);
    return Math.toIntExact(value);
  }

  public boolean readBoolean() throws IOException {
    position++;
    return in.readBoolean();
  }

  public String readString(int length) throws IOException {
    readStored(length);
    return new String(stored.array(), 0, length, UTF_8);
  }

  public String readString() throws IOException {
    return readString(readVarInt());
  }

  /** Reads the name of the codec that {@link #readBuffer} then undoes. */
  public void readCodec() throws IOException {
    String name = readString();
    try {
      decompressor = new Decompressor(Codec.parse(name), conf);
    } catch (UsageException e) {
      throw new IllegalArgumentException("partload lacks its codec, " + name, e);
    }
  }

  /** Replaces the content of {@code raw} with what so many stored bytes hold. */
  public void readBuffer(int storedLength, ByteBuilder raw) throws IOException {
    readStored(storedLength);
    decompressor.decompress(stored.array(), 0, storedLength, raw);
  }

  public void skip(int length) throws IOException {
    advance(length);
    in.skipNBytes(length);
  }

  /** Reads the metadata and the marker, and goes to the range's first record. */
  public Map<String, String> endHeader() throws IOException {
    Map<String, String> metadata = new HashMap<>();
    for (int count = readInt(); count > 0; count--) {
      metadata.put(readString(), readString());
    }
    advance(marker.length);
    in.readFully(marker);
    if (range.start() > position) {
      seek(range.start());
      seek(findSync());
    }
    isPastRange = position >= range.end();
    return metadata;
  }

  /**
   * Passes a sync mark if there is one, and says whether a record or block of this range follows.
   */
  public boolean hasNext() throws IOException {
    while (!isPastRange && position < range.file().length()) {
      in.mark(Integer.BYTES);
      if (in.readInt() != SyncedOutput.SYNC_ESCAPE) {
        in.reset();
        return true;
      }
      isPastRange = position >= range.end();
      advance(SYNC_LENGTH);
      if (!Arrays.equals(in.readNBytes(marker.length), marker)) {
        throw new IllegalArgumentException("a sync marker is wrong");
      }
    }
    return false;
  }

  /** How far into the range it is. */
  public long bytesRead() {
    return Math.min(position, range.end()) - range.start();
  }

  @Override
  public void close() throws IOException {
    try (file) {
      decompressor.close();
    }
  }

  /** Where the next sync mark starts, or the range's end if none starts before that. */
  private long findSync() throws IOException {
    byte[] sought = new byte[SYNC_LENGTH];
    Arrays.fill(sought, (byte) SyncedOutput.SYNC_ESCAPE);
    System.arraycopy(marker, 0, sought, Integer.BYTES, marker.length);
    byte[] window = new byte[BUFFER_SIZE];
    for (long start = position; start < range.end(); start += window.length - SYNC_LENGTH + 1) {
      int length = (int) Math.min(window.length, range.file().length() - start);
      file.readFully(start, window, 0, length);
      for (int at = 0; at + SYNC_LENGTH <= length; at++) {
        if (window[at] == sought[0]
            && Arrays.equals(window, at, at + SYNC_LENGTH, sought, 0, SYNC_LENGTH)) {
          return start + at;
        }
      }
    }
    return range.end();
  }

  private void readStored(int length) throws IOException {
    advance(length);
    in.readFully(stored.reserve(length), 0, length);
  }

  /** A damaged length must not be taken for the size of a buffer. */
  private void advance(int length) throws EOFException {
    position += length;
    if (length < 0 || position > range.file().length()) {
      throw new EOFException();
    }
  }

  private void seek(long target) throws IOException {
    position = target;
    if (target < range.file().length()) {
      file.seek(target);
    }
    in = buffered();
  }

  private DataInputStream buffered() {
    return new DataInputStream(new BufferedInputStream(file, BUFFER_SIZE));
  }
}
