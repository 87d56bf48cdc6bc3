package dev.partload.catalog.builtin;

import dev.partload.io.Json;
import dev.partload.io.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** One version of the catalog: its pages, in the order of their keys. */
record Root(long version, List<PageFile> pages) {
  static final Root EMPTY = new Root(0, List.of());

  private static final int FORMAT = 1;

  record PageFile(String firstKey, String name, long crc32c) {
    static long checksum(byte[] bytes) {
      CRC32C crc = new CRC32C();
      crc.update(bytes);
      return crc.getValue();
    }
  }

  static Root parse(long version, byte[] bytes) throws IOException {
    Json json = Json.parse(bytes);
    if (json.number("format") != FORMAT) {
      throw new UsageException(
          "This warehouse's catalog has format "
              + json.number("format")
              + ", and this partload knows format "
              + FORMAT
              + ". Use a newer partload.");
    }
    List<PageFile> pages = new ArrayList<>();
    for (Json page : json.list("pages", Json.class)) {
      pages.add(new PageFile(page.string("firstKey"), page.string("name"), page.number("crc32c")));
    }
    return new Root(version, pages);
  }

  byte[] toBytes() {
    List<Json> list = new ArrayList<>();
    for (PageFile page : pages) {
      list.add(
          new Json()
              .put("firstKey", page.firstKey)
              .put("name", page.name)
              .put("crc32c", page.crc32c));
    }
    return new Json().put("format", FORMAT).put("pages", list).toLine();
  }

  /** The position of the page that holds this key, or would. */
  int pageFor(String key) {
    int low = 0;
    int high = pages.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (pages.get(middle).firstKey.compareTo(key) <= 0) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
