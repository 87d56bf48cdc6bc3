package dev.partload.format.parquet.file;

import static dev.partload.format.parquet.file.CompactOutput.BINARY;
import static dev.partload.format.parquet.file.CompactOutput.I32;
import static dev.partload.format.parquet.file.CompactOutput.STRUCT;

import dev.partload.table.value.ByteBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** What the footer says of one row group, as bytes. */
public final class RowGroupEntry {
  private RowGroupEntry() {}

  /** Writes the fields that partload sets. Their ids are those of parquet.thrift. */
  public static byte[] serialize(RowGroup group) {
    ByteBuilder bytes = new ByteBuilder(group.columns.size() * 128);
    CompactOutput out = new CompactOutput(bytes).list(1, STRUCT, group.columns.size());
    for (ColumnChunk column : group.columns) {
      out.begin().i64(2, column.file_offset).field(3, STRUCT);
      write(column.meta_data, out);
      out.end();
    }
    out.i64(2, group.total_byte_size).i64(3, group.num_rows);
    out.i64(5, group.file_offset).i64(6, group.total_compressed_size).end();
    return bytes.toByteArray();
  }

  /** The entry of the same row group, so many bytes further into a file. */
  public static RowGroup movedBy(ByteBuffer entry, long distance) throws IOException {
    RowGroup group = new RowGroup();
    try {
      group.read(
          new TCompactProtocol(
              new TIOStreamTransport(
                  new ByteArrayInputStream(
                      entry.array(), entry.arrayOffset() + entry.position(), entry.remaining()))));
    } catch (TException e) {
      throw new IOException("could not join a Parquet row group: " + e.getMessage(), e);
    }
    group.file_offset += distance;
    for (ColumnChunk column : group.columns) {
      ColumnMetaData chunk = column.meta_data;
      chunk.data_page_offset += distance;
      if (chunk.isSetDictionary_page_offset()) {
        chunk.dictionary_page_offset += distance;
      }
      NanoDigits.moveBy(chunk, distance);
    }
    return group;
  }

  private static void write(ColumnMetaData chunk, CompactOutput out) {
    out.begin().i32(1, chunk.type.getValue()).list(2, I32, chunk.encodings.size());
    for (Encoding encoding : chunk.encodings) {
      out.number(encoding.getValue());
    }
    out.list(3, BINARY, chunk.path_in_schema.size());
    for (String name : chunk.path_in_schema) {
      out.text(name);
    }
    out.i32(4, chunk.codec.getValue()).i64(5, chunk.num_values);
    out.i64(6, chunk.total_uncompressed_size).i64(7, chunk.total_compressed_size);
    if (chunk.key_value_metadata != null) {
      out.list(8, STRUCT, chunk.key_value_metadata.size());
      for (KeyValue pair : chunk.key_value_metadata) {
        out.begin().field(1, BINARY).text(pair.key).field(2, BINARY).text(pair.value).end();
      }
    }
    out.i64(9, chunk.data_page_offset);
    if (chunk.isSetDictionary_page_offset()) {
      out.i64(11, chunk.dictionary_page_offset);
    }
    write(chunk.statistics, out.field(12, STRUCT));
    if (chunk.encoding_stats != null) {
      out.list(13, STRUCT, chunk.encoding_stats.size());
      for (PageEncodingStats pages : chunk.encoding_stats) {
        out.begin()
            .i32(1, pages.page_type.getValue())
            .i32(2, pages.encoding.getValue())
            .i32(3, pages.count)
            .end();
      }
    }
    out.end();
  }

  private static void write(Statistics statistics, CompactOutput out) {
    out.begin();
    if (statistics.max != null) {
      out.field(1, BINARY).binary(statistics.getMax()).field(2, BINARY).binary(statistics.getMin());
    }
    out.i64(3, statistics.null_count);
    if (statistics.max_value != null) {
      out.field(5, BINARY).binary(statistics.getMax_value());
      out.field(6, BINARY).binary(statistics.getMin_value());
    }
    out.end();
  }
}
