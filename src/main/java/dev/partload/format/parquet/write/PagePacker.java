package dev.partload.format.parquet.write;

import dev.partload.format.codec.Compressor;
import dev.partload.format.parquet.file.IntList;
import dev.partload.format.parquet.file.PageHeaders;
import dev.partload.format.parquet.write.PageStore.Packed;
import dev.partload.table.value.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/** One thread's buffers, in which pages are encoded, compressed and given their headers. */
final class PagePacker implements Closeable {
  private static final int KEPT_BYTES = 4 * 1024 * 1024;

  private final Compressor compressor;
  private final PageStore store;
  private final IntList ids = new IntList();
  private final ByteBuilder header = new ByteBuilder(64);
  private final CRC32 checksum = new CRC32();
  private ByteBuilder body = new ByteBuilder(0);
  private ByteBuilder compressed = new ByteBuilder(0);

  PagePacker(Compressor compressor, PageStore store) {
    this.store = store;
    this.compressor = compressor;
  }

  int[] ids(int count) {
    return ids.reserve(count);
  }

  /** Where the next page is encoded. */
  ByteBuilder body() {
    return body;
  }

  /** Packs the body, and empties it. */
  Packed pack(PageType type, Encoding encoding, int entries) throws IOException {
    int length = body.size();
    compressor.compress(body, compressed);
    body = emptied(body);
    checksum.reset();
    checksum.update(compressed.array(), 0, compressed.size());
    header.setSize(0);
    PageHeaders.write(
        type, encoding, entries, length, compressed.size(), (int) checksum.getValue(), header);
    Packed page = store.allot(header.size() + compressed.size(), header.size() + length);
    System.arraycopy(header.array(), 0, page.bytes(), page.start(), header.size());
    System.arraycopy(
        compressed.array(), 0, page.bytes(), page.start() + header.size(), compressed.size());
    compressed = emptied(compressed);
    return page;
  }

  @Override
  public void close() throws IOException {
    compressor.close();
  }

  private static ByteBuilder emptied(ByteBuilder buffer) {
    buffer.setSize(0);
    return buffer.array().length > KEPT_BYTES ? new ByteBuilder(0) : buffer;
  }
}
