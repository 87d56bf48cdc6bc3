package dev.partload.format.parquet.read;

import dev.partload.format.parquet.file.Int96;
import dev.partload.format.parquet.file.IntList;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.Gather;
import dev.partload.table.value.LittleEndian;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * A page's values as they are stored: longs (a float's bits), or byte strings, which point into the
 * page.
 */
@FunctionalInterface
interface StoredValues {
  /** Puts the next values, of which there is at least one, into a vector's first rows. */
  void read(ColumnVector raw, int count) throws IOException;

  static StoredValues of(PageBytes page, Encoding encoding, SchemaElement element)
      throws IOException {
    return switch (encoding) {
      case PLAIN -> plain(page, element);
      case RLE -> booleans(new RleDecoder(page.sizedSlice(), 1));
      case BYTE_STREAM_SPLIT -> plain(joinStreams(page, width(element)), element);
      case DELTA_BINARY_PACKED -> deltas(new DeltaDecoder(page), element.type);
      case DELTA_LENGTH_BYTE_ARRAY -> afterLengths(page);
      case DELTA_BYTE_ARRAY -> new Suffixes(page);
      default -> throw new IOException("values are in the encoding " + encoding);
    };
  }

  static boolean areBytes(SchemaElement element) {
    return element.type == Type.BYTE_ARRAY
        || element.type == Type.FIXED_LEN_BYTE_ARRAY
        || element.type == Type.INT96;
  }

  private static StoredValues plain(PageBytes page, SchemaElement element) throws IOException {
    return switch (element.type) {
      case BOOLEAN -> booleans(RleDecoder.ofBits(page));
      case INT32, FLOAT -> (raw, count) -> ints(page, ((LongColumnVector) raw).vector, count);
      case INT64, DOUBLE -> (raw, count) -> longs(page, ((LongColumnVector) raw).vector, count);
      case INT96, FIXED_LEN_BYTE_ARRAY ->
          (raw, count) -> fixed(page, width(element), (BytesColumnVector) raw, count);
      case BYTE_ARRAY -> (raw, count) -> strings(page, (BytesColumnVector) raw, count);
    };
  }

  private static int width(SchemaElement element) {
    return switch (element.type) {
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> Int96.BYTES;
      default -> element.type_length;
    };
  }

  private static StoredValues booleans(RleDecoder bits) {
    IntList buffer = new IntList();
    return (raw, count) -> {
      int[] flags = buffer.reserve(count);
      bits.read(flags, count);
      long[] values = ((LongColumnVector) raw).vector;
      for (int i = 0; i < count; i++) {
        values[i] = flags[i];
      }
    };
  }

  private static StoredValues deltas(DeltaDecoder numbers, Type type) {
    return (raw, count) -> {
      long[] values = ((LongColumnVector) raw).vector;
      numbers.read(values, count);
      for (int i = 0; type == Type.INT32 && i < count; i++) {
        values[i] = (int) values[i];
      }
    };
  }

  private static void ints(PageBytes page, long[] values, int count) throws IOException {
    int start = page.take((long) count * Integer.BYTES);
    for (int i = 0; i < count; i++) {
      values[i] = LittleEndian.getInt(page.array, start + i * Integer.BYTES);
    }
  }

  private static void longs(PageBytes page, long[] values, int count) throws IOException {
    int start = page.take((long) count * Long.BYTES);
    for (int i = 0; i < count; i++) {
      values[i] = LittleEndian.getLong(page.array, start + i * Long.BYTES);
    }
  }

  private static void fixed(PageBytes page, int width, BytesColumnVector values, int count)
      throws IOException {
    int start = page.take((long) width * count);
    for (int i = 0; i < count; i++) {
      Gather.point(values, i, page.array, start + i * width, width);
    }
  }

  private static void strings(PageBytes page, BytesColumnVector values, int count)
      throws IOException {
    byte[] bytes = page.array;
    int at = page.position();
    for (int i = 0; i < count; i++) {
      int length = LittleEndian.getInt(bytes, at);
      at += Integer.BYTES;
      if (length < 0 || length > page.end - at) {
        throw PageBytes.cutShort();
      }
      Gather.point(values, i, bytes, at, length);
      at += length;
    }
    page.take((long) at - page.position());
  }

  private static StoredValues afterLengths(PageBytes page) throws IOException {
    DeltaDecoder deltas = DeltaDecoder.takenFrom(page);
    LongColumnVector lengths = new LongColumnVector(0);
    return (raw, count) -> {
      lengths.ensureSize(count, false);
      deltas.read(lengths.vector, count);
      for (int i = 0; i < count; i++) {
        int length = (int) lengths.vector[i];
        Gather.point((BytesColumnVector) raw, i, page.array, page.take(length), length);
      }
    };
  }

  private static PageBytes joinStreams(PageBytes page, int width) throws IOException {
    int count = page.remaining() / width;
    byte[] joined = new byte[width * count + PageBytes.SLACK];
    for (int stream = 0; stream < width; stream++) {
      int start = page.take(count);
      for (int i = 0; i < count; i++) {
        joined[i * width + stream] = page.array[start + i];
      }
    }
    return new PageBytes(joined, 0, width * count);
  }

  /** Strings that each take their start from the one before, and so have to be put together. */
  final class Suffixes implements StoredValues {
    private final DeltaDecoder prefixDeltas;
    private final StoredValues suffixes;
    private final LongColumnVector prefixes = new LongColumnVector(0);
    private final ByteBuilder joined = new ByteBuilder(0);
    private int lastStart;

    private Suffixes(PageBytes page) throws IOException {
      prefixDeltas = DeltaDecoder.takenFrom(page);
      suffixes = afterLengths(page);
    }

    @Override
    public void read(ColumnVector raw, int count) throws IOException {
      BytesColumnVector values = (BytesColumnVector) raw;
      prefixes.ensureSize(count, false);
      prefixDeltas.read(prefixes.vector, count);
      suffixes.read(values, count);
      int lastLength = joined.size() - lastStart;
      System.arraycopy(joined.array(), lastStart, joined.array(), 0, lastLength);
      joined.setSize(lastLength);
      lastStart = 0;
      for (int i = 0; i < count; i++) {
        int start = joined.size();
        int prefix = (int) prefixes.vector[i];
        if (prefix < 0 || prefix > start - lastStart) {
          throw new IOException("a string shares more bytes than the one before it has");
        }
        joined.write(joined.array(), lastStart, prefix);
        joined.write(values.vector[i], values.start[i], values.length[i]);
        values.start[i] = lastStart = start;
        values.length[i] += prefix;
      }
      Arrays.fill(values.vector, 0, count, joined.array());
    }
  }
}
