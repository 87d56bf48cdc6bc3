package dev.partload.target.log;

import dev.partload.io.Failures;
import dev.partload.io.Json;
import dev.partload.io.Parallel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** JSON Lines: a header with the format's version and the number of lines after it, then those. */
public final class JournalFile {
  private static final int FIRST_VERSION = 1;

  private final String path;
  private final byte[] bytes;
  private final Json header;
  private int position;

  private JournalFile(String path, byte[] bytes, int newest) throws IOException {
    this.path = path;
    this.bytes = bytes;
    this.header = nextLine();
    if (header.number("version") < FIRST_VERSION || header.number("version") > newest) {
      throw new IOException(
          path
              + " has format version "
              + header.number("version")
              + ". Use the partload that wrote it, or a newer one");
    }
  }

  /** Takes the path for its messages. */
  public static JournalFile of(String path, byte[] bytes) throws IOException {
    return of(path, bytes, FIRST_VERSION);
  }

  public static JournalFile of(String path, byte[] bytes, int newestVersion) throws IOException {
    return new JournalFile(path, bytes, newestVersion);
  }

  public static <T> byte[] bytes(Json header, Collection<T> items, Function<T, Json> line) {
    return bytes(FIRST_VERSION, header, items, line);
  }

  public static <T> byte[] bytes(
      int version, Json header, Collection<T> items, Function<T, Json> line) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(header.put("version", version).put("lines", items.size()).toLine());
    for (T item : items) {
      out.writeBytes(line.apply(item).toLine());
    }
    return out.toByteArray();
  }

  /** Takes lines that have their line ends. */
  public static byte[] joined(Json header, List<byte[]> lines) {
    byte[] first = header.put("version", FIRST_VERSION).put("lines", lines.size()).toLine();
    ByteBuffer all =
        ByteBuffer.allocate(first.length + lines.stream().mapToInt(line -> line.length).sum());
    all.put(first);
    lines.forEach(all::put);
    return all.array();
  }

  public Json header() {
    return header;
  }

  /** Reads on after the header, so it can be called once. */
  public <T> List<T> lines(Parallel.Mapping<Json, T> reader) throws IOException {
    List<T> items = new ArrayList<>();
    for (long left = header.number("lines"); left > 0; left--) {
      items.add(reader.apply(nextLine()));
    }
    return items;
  }

  /** As {@link #lines}, for those that may never need to be {@linkplain #parse parsed}. */
  public List<byte[]> rawLines() throws IOException {
    List<byte[]> lines = new ArrayList<>();
    for (long left = header.number("lines"); left > 0; left--) {
      lines.add(nextRawLine());
    }
    return lines;
  }

  public static Json parse(String path, byte[] line) throws IOException {
    try {
      return Json.parse(line);
    } catch (IOException e) {
      throw new IOException(path + " is damaged: " + Failures.describe(e), e);
    }
  }

  private Json nextLine() throws IOException {
    return parse(path, nextRawLine());
  }

  private byte[] nextRawLine() throws IOException {
    int start = position;
    while (position < bytes.length && bytes[position] != '\n') {
      position++;
    }
    if (position == bytes.length) {
      throw new IOException(path + " is cut short");
    }
    return Arrays.copyOfRange(bytes, start, ++position);
  }
}
