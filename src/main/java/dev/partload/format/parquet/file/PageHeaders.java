package dev.partload.format.parquet.file;

import static dev.partload.format.parquet.file.CompactOutput.STRUCT;

import dev.partload.table.value.ByteBuilder;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/** Writes what stands before each page. The ids are those of parquet.thrift. */
public final class PageHeaders {
  private PageHeaders() {}

  /** For a data page of version 1, or a dictionary. */
  public static void write(
      PageType type,
      Encoding encoding,
      int entries,
      int uncompressedBytes,
      int storedBytes,
      int checksum,
      ByteBuilder bytes) {
    CompactOutput out = new CompactOutput(bytes);
    out.i32(1, type.getValue()).i32(2, uncompressedBytes).i32(3, storedBytes).i32(4, checksum);
    out.field(type == PageType.DATA_PAGE ? 5 : 7, STRUCT).begin();
    out.i32(1, entries).i32(2, encoding.getValue());
    if (type == PageType.DATA_PAGE) {
      out.i32(3, Encoding.RLE.getValue()).i32(4, Encoding.RLE.getValue());
    }
    out.end().end();
  }
}
