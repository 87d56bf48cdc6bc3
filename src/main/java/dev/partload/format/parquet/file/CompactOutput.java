package dev.partload.format.parquet.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.format.Leb128;
import dev.partload.table.value.ByteBuilder;

/**
 * Thrift's compact protocol, for the structs that each page and each file has. The generated code
 * takes some 160 methods over them, which cost a load into many partitions a tenth of a second.
 */
final class CompactOutput {
  static final int I32 = 5;
  static final int I64 = 6;
  static final int BINARY = 8;
  static final int LIST = 9;
  static final int STRUCT = 12;

  private static final int LONG_LIST = 15;

  private final ByteBuilder out;

  /**
   * Four bits for each open struct: the id of its last field. No struct here has an id above 15.
   */
  private long lastIds;

  CompactOutput(ByteBuilder out) {
    this.out = out;
  }

  /** Announces a value. A struct's fields must come in the order of their ids. */
  CompactOutput field(int id, int type) {
    int step = id - ((int) lastIds & 0xf);
    lastIds += step;
    out.write(step << 4 | type);
    return this;
  }

  CompactOutput list(int id, int elementType, int size) {
    field(id, LIST);
    out.write(Math.min(size, LONG_LIST) << 4 | elementType);
    return size < LONG_LIST ? this : unsigned(size);
  }

  CompactOutput i32(int id, int value) {
    return field(id, I32).number(value);
  }

  CompactOutput i64(int id, long value) {
    return field(id, I64).number(value);
  }

  CompactOutput number(long value) {
    return unsigned(Leb128.zigzag(value));
  }

  CompactOutput text(String value) {
    return binary(value.getBytes(UTF_8));
  }

  CompactOutput binary(byte[] value) {
    unsigned(value.length).out.write(value);
    return this;
  }

  /** Opens a struct inside another. */
  CompactOutput begin() {
    lastIds <<= 4;
    return this;
  }

  CompactOutput end() {
    lastIds >>>= 4;
    out.write(0);
    return this;
  }

  private CompactOutput unsigned(long value) {
    out.setSize(Leb128.put(value, out.reserve(Leb128.MAX_LENGTH), out.size()));
    return this;
  }
}
