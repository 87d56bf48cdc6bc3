package dev.partload.format.parquet.read;

import dev.partload.format.parquet.file.IntList;
import dev.partload.format.parquet.file.NanoDigits;
import dev.partload.format.parquet.file.PageCodec;
import dev.partload.format.parquet.file.RleBitPacking;
import java.io.IOException;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Opens the pages of one column's chunks in turn, so that no row group is held whole. It uses its
 * buffers again: they outlive many collections of garbage, which would copy each new one.
 */
final class ChunkReader {
  private final ChunkInput in;
  private final FileNode leaf;
  private final @Nullable LeafValues values;
  private final IntList repetitions = new IntList();
  private byte[] dataBuffer = new byte[0];
  private byte[] dictionaryBuffer = new byte[0];
  private PageCodec codec = PageCodec.UNCOMPRESSED;
  private @Nullable RleDecoder definitions;
  private long entriesLeft;

  /** With no values, only the levels are decoded. */
  ChunkReader(ChunkInput in, FileNode leaf, @Nullable LeafValues values) {
    this.in = in;
    this.leaf = leaf;
    this.values = values;
  }

  void open(ColumnMetaData chunk, NanoDigits.@Nullable Source digits) {
    in.open(start(chunk), chunk.total_compressed_size);
    codec = PageCodec.of(chunk.codec);
    entriesLeft = chunk.num_values;
    if (values != null) {
      values.startChunk(digits);
    }
  }

  /** Some writers give a dictionary offset of 0 for none. */
  static long start(ColumnMetaData chunk) {
    return chunk.dictionary_page_offset > 0
        ? Math.min(chunk.dictionary_page_offset, chunk.data_page_offset)
        : chunk.data_page_offset;
  }

  /**
   * Opens the next page, and returns its entries. It has none only at the end.
   *
   * @param keepsStrings whether those of the last page are still in use
   */
  int next(boolean keepsStrings) throws IOException {
    if (keepsStrings && entriesLeft > 0 && StoredValues.areBytes(leaf.element())) {
      dataBuffer = new byte[0];
    }
    while (entriesLeft > 0) {
      PageHeader header = Util.readPageHeader(in);
      PageBytes stored = readChecked(header);
      if (header.type == PageType.DICTIONARY_PAGE) {
        readDictionary(header, stored);
      } else if (header.type != PageType.INDEX_PAGE) {
        int entries =
            header.type == PageType.DATA_PAGE ? version1(header, stored) : version2(header, stored);
        entriesLeft -= entries;
        if (entries > 0) {
          return entries;
        }
      }
    }
    return 0;
  }

  /** Of all the page's entries, if the leaf can repeat. */
  int[] repetitions() {
    return repetitions.array();
  }

  RleDecoder definitions() {
    return Objects.requireNonNull(definitions);
  }

  @Nullable LeafValues values() {
    return values;
  }

  private PageBytes readChecked(PageHeader header) throws IOException {
    PageBytes stored = in.take(header.compressed_page_size);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(stored.array, stored.position(), stored.remaining());
      if ((int) checksum.getValue() != header.crc) {
        throw new IOException("a page does not match its checksum");
      }
    }
    return stored;
  }

  private void readDictionary(PageHeader header, PageBytes stored) throws IOException {
    if (values != null) {
      PageBytes page = decompress(codec, stored, header.uncompressed_page_size, dictionaryBuffer);
      dictionaryBuffer = page.array;
      values.readDictionary(page, header.dictionary_page_header.num_values);
    }
  }

  private int version1(PageHeader header, PageBytes stored) throws IOException {
    DataPageHeader data = header.data_page_header;
    PageBytes page = decompress(codec, stored, header.uncompressed_page_size, dataBuffer);
    readLevels(
        sizedLevels(page, data.repetition_level_encoding, leaf.repetition()),
        sizedLevels(page, data.definition_level_encoding, leaf.definition()),
        data.num_values);
    startValues(page, data.encoding);
    return data.num_values;
  }

  private int version2(PageHeader header, PageBytes stored) throws IOException {
    DataPageHeaderV2 data = header.data_page_header_v2;
    readLevels(
        stored.slice(data.repetition_levels_byte_length),
        stored.slice(data.definition_levels_byte_length),
        data.num_values);
    int levelBytes = header.compressed_page_size - stored.remaining();
    startValues(
        data.is_compressed && stored.remaining() > 0
            ? decompress(codec, stored, header.uncompressed_page_size - levelBytes, dataBuffer)
            : decompress(PageCodec.UNCOMPRESSED, stored, stored.remaining(), dataBuffer),
        data.encoding);
    return data.num_values;
  }

  private void readLevels(PageBytes repeated, PageBytes defined, int entries) throws IOException {
    if (leaf.repetition() > 0) {
      new RleDecoder(repeated, RleBitPacking.bitsFor(leaf.repetition()))
          .read(repetitions.reserve(entries), entries);
    }
    definitions = new RleDecoder(defined, RleBitPacking.bitsFor(leaf.definition()));
  }

  private void startValues(PageBytes page, Encoding encoding) {
    dataBuffer = page.array;
    if (values != null) {
      values.startPage(page, encoding);
    }
  }

  private static PageBytes decompress(PageCodec codec, PageBytes stored, int length, byte[] buffer)
      throws IOException {
    if (length < 0) {
      throw new IOException("a page's header says that it has " + length + " bytes");
    }
    byte[] page = PageBytes.roomFor(length, buffer);
    codec.decompress(stored.array, stored.position(), stored.remaining(), page, length);
    return new PageBytes(page, 0, length);
  }

  /** Levels that can only be 0 are never written. */
  private static PageBytes sizedLevels(PageBytes page, Encoding encoding, int highest)
      throws IOException {
    if (highest > 0 && encoding != Encoding.RLE) {
      throw new IOException("levels are in the encoding " + encoding);
    }
    return highest == 0 ? PageBytes.NONE : page.sizedSlice();
  }
}
