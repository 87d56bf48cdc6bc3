package dev.partload.format.parquet.write;

import dev.partload.format.codec.Compressor;
import dev.partload.format.parquet.file.IntList;
import dev.partload.table.value.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** One thread's buffers, in which pages are encoded, compressed and given their headers. */
final class PagePacker implements Closeable {
  private static final int KEPT_BYTES = 4 * 1024 * 1024;

  /** A page as the file holds it, and the bytes that it would take uncompressed. */
  record Packed(byte[] bytes, int uncompressedBytes) {}

  private final Compressor compressor;
  private final IntList ids = new IntList();
  private final ByteBuilder header = new ByteBuilder(64);
  private final CRC32 checksum = new CRC32();
  private ByteBuilder body = new ByteBuilder(0);
  private ByteBuilder compressed = new ByteBuilder(0);

  PagePacker(Compressor compressor) {
    this.compressor = compressor;
  }

  int[] ids(int count) {
    return ids.reserve(count);
  }

  /** Where the next page is encoded. */
  ByteBuilder body() {
    return body;
  }

  /** Packs the body, and empties it. The header's sizes and checksum are filled in. */
  Packed pack(PageType type, PageHeader description) throws IOException {
    int length = body.size();
    compressor.compress(body, compressed);
    body = emptied(body);
    checksum.reset();
    checksum.update(compressed.array(), 0, compressed.size());
    description.setType(type).setCrc((int) checksum.getValue());
    description.setUncompressed_page_size(length).setCompressed_page_size(compressed.size());
    header.setSize(0);
    Util.writePageHeader(description, header);
    byte[] bytes = new byte[header.size() + compressed.size()];
    System.arraycopy(header.array(), 0, bytes, 0, header.size());
    System.arraycopy(compressed.array(), 0, bytes, header.size(), compressed.size());
    compressed = emptied(compressed);
    return new Packed(bytes, header.size() + length);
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
