package dev.partload.format.parquet.write;

import static org.apache.parquet.format.Encoding.PLAIN;
import static org.apache.parquet.format.Encoding.PLAIN_DICTIONARY;
import static org.apache.parquet.format.Encoding.RLE;

import dev.partload.format.parquet.file.FileSchema.Leaf;
import dev.partload.format.parquet.file.PageCodec;
import dev.partload.format.parquet.file.RleBitPacking;
import dev.partload.format.parquet.write.PageStore.Packed;
import dev.partload.table.value.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** Encodes one leaf's pages, and holds them until the row group ends. One thread at a time. */
final class ChunkEncoder<V extends PageValues> {
  /** What a page costs on the heap besides its bytes, which counts in a very wide table. */
  private static final int PAGE_OVERHEAD = 48;

  private final Leaf leaf;
  private final Dictionary<V> dictionary;
  private final Bounds<V> bounds;
  private final PageCodec codec;
  private final List<Packed> pages = new ArrayList<>();
  private int dictionaryEncodedPages;
  private int plainPages;
  private boolean gaveUpDictionary;
  private long entries;
  private long nulls;
  private long storedBytes;

  ChunkEncoder(Leaf leaf, Dictionary<V> dictionary, Bounds<V> bounds, PageCodec codec) {
    this.codec = codec;
    this.leaf = leaf;
    this.dictionary = dictionary;
    this.bounds = bounds;
  }

  long bufferedBytes() {
    return storedBytes + (long) pages.size() * PAGE_OVERHEAD;
  }

  /** Encodes a page, and empties it. */
  void add(Page<V> page, PagePacker packer) throws IOException {
    encode(page, Dictionary.MAX_ENTRIES, packer);
  }

  /** Encodes the chunk's last page, which may be empty, and its dictionary. */
  void addLast(Page<V> page, PagePacker packer) throws IOException {
    if (page.entries() > 0) {
      encode(page, pages.isEmpty() ? page.values().count() / 2 : Dictionary.MAX_ENTRIES, packer);
    }
    if (dictionaryEncodedPages > 0) {
      bounds.widen(dictionary.entries);
      dictionary.entries.writePlain(packer.body());
      keep(0, packer.pack(PageType.DICTIONARY_PAGE, PLAIN_DICTIONARY, dictionary.entries.count()));
    }
  }

  /** Writes the chunk, which starts at this offset of the file, and starts the next. */
  ColumnMetaData writeTo(OutputStream out, long offset) throws IOException {
    long uncompressedBytes = 0;
    for (Packed page : pages) {
      out.write(page.bytes(), page.start(), page.length());
      uncompressedBytes += page.uncompressedBytes();
    }
    ColumnMetaData chunk =
        new ColumnMetaData(
            leaf.element().type,
            new ArrayList<>(List.of(RLE)),
            leaf.path(),
            codec.inFooter(),
            entries,
            uncompressedBytes,
            storedBytes,
            offset);
    describePages(chunk);
    chunk.setStatistics(new Statistics().setNull_count(nulls));
    bounds.moveTo(chunk.statistics);
    clear();
    return chunk;
  }

  private void encode(Page<V> page, int mostDistinct, PagePacker packer) throws IOException {
    page.repetitions().writeTo(packer.body());
    page.definitions().writeTo(packer.body());
    Encoding encoding;
    if (writeIds(page.values(), mostDistinct, packer)) {
      encoding = PLAIN_DICTIONARY;
      dictionaryEncodedPages++;
    } else {
      encoding = PLAIN;
      plainPages++;
      bounds.widen(page.values());
      page.values().writePlain(packer.body());
    }
    entries += page.entries();
    nulls += page.entries() - page.values().count();
    keep(pages.size(), packer.pack(PageType.DATA_PAGE, encoding, page.entries()));
    page.clear();
  }

  private boolean writeIds(V values, int mostDistinct, PagePacker packer) {
    // Some readers take a plain page to mean that no more ids follow.
    boolean hasNoEntry = values.count() == 0 && dictionary.entries.count() == 0;
    if (gaveUpDictionary || hasNoEntry || leaf.element().type == Type.BOOLEAN) {
      gaveUpDictionary = true;
      return false;
    }
    int[] ids = packer.ids(values.count());
    if (!dictionary.encode(values, ids, mostDistinct)) {
      gaveUpDictionary = true;
      return false;
    }
    ByteBuilder body = packer.body();
    int width = Math.max(1, RleBitPacking.bitsFor(dictionary.entries.count() - 1));
    body.write(width);
    RleBitPacking.encode(ids, values.count(), width, body);
    return true;
  }

  private void keep(int position, Packed page) {
    pages.add(position, page);
    storedBytes += page.length();
  }

  private void describePages(ColumnMetaData chunk) {
    if (dictionaryEncodedPages > 0) {
      chunk.setDictionary_page_offset(chunk.data_page_offset);
      chunk.data_page_offset += pages.get(0).length();
      chunk.addToEncodings(PLAIN_DICTIONARY);
      chunk.addToEncoding_stats(
          new PageEncodingStats(PageType.DICTIONARY_PAGE, PLAIN_DICTIONARY, 1));
      chunk.addToEncoding_stats(
          new PageEncodingStats(PageType.DATA_PAGE, PLAIN_DICTIONARY, dictionaryEncodedPages));
    }
    if (plainPages > 0) {
      chunk.addToEncodings(PLAIN);
      chunk.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, PLAIN, plainPages));
    }
  }

  private void clear() {
    pages.clear();
    dictionary.clear();
    dictionaryEncodedPages = 0;
    plainPages = 0;
    gaveUpDictionary = false;
    entries = 0;
    nulls = 0;
    storedBytes = 0;
  }
}
