package dev.partload.format.parquet.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.partload.format.FileOutput;
import dev.partload.format.time.TimeStyle;
import dev.partload.format.time.WriterKeys;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.LittleEndian;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.PositionedReadable;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** The end of a file, which says where everything is. One serves file after file. */
public final class Footer {
  public static final String PROLEPTIC = "writer.date.proleptic";

  /** Readers work round a writer's known faults by this, so raise it when one is mended. */
  private static final String CREATED_BY = "partload-parquet version 1.0.0 (build release)";

  /** The footer's length and the magic bytes. */
  private static final int TAIL_BYTES = 8;

  /** The fields that say that there are no rows and no row groups. */
  private static final int NO_ROWS_BYTES = 4;

  // All that comes before the number of rows, and after the row groups. No file differs in them.
  private final byte[] head;
  private final byte[] tail;

  /** As objects, the row groups of a very wide table would take more memory than their pages. */
  private final List<byte[]> groups = new ArrayList<>();

  private long rows;
  private long rowGroupBytes;

  public Footer(FileSchema schema) {
    FileMetaData file = new FileMetaData(1, schema.elements(), 0, List.of());
    byte[] bare = serialize(file);
    int end = bare.length - 1;
    head = Arrays.copyOf(bare, end - NO_ROWS_BYTES);
    describe(schema, file);
    byte[] described = serialize(file);
    tail = Arrays.copyOfRange(described, end, described.length);
  }

  /** The first and the last bytes of a file. */
  public static byte[] magic() {
    return "PAR1".getBytes(US_ASCII);
  }

  public static FileMetaData read(PositionedReadable file, long fileLength) throws IOException {
    return Util.readFileMetaData(bytesOf(file, fileLength));
  }

  /** Stops before the row groups, which are nearly all of a large file's footer. */
  public static List<SchemaElement> readSchema(PositionedReadable file, long fileLength)
      throws IOException {
    try {
      TProtocol in = new TCompactProtocol(new TIOStreamTransport(bytesOf(file, fileLength)));
      in.readStructBegin();
      for (TField field = in.readFieldBegin();
          field.id != FileMetaData._Fields.SCHEMA.getThriftFieldId();
          field = in.readFieldBegin()) {
        TProtocolUtil.skip(in, field.type);
      }
      List<SchemaElement> schema = new ArrayList<>();
      for (int left = in.readListBegin().size; left > 0; left--) {
        SchemaElement element = new SchemaElement();
        element.read(in);
        schema.add(element);
      }
      return schema;
    } catch (TException e) {
      throw new IOException("its footer has no readable schema: " + e.getMessage(), e);
    }
  }

  private static InputStream bytesOf(PositionedReadable file, long fileLength) throws IOException {
    long tailStart = Math.max(0, fileLength - TAIL_BYTES);
    byte[] tail = new RangeInput(file, tailStart, fileLength).readNBytes(TAIL_BYTES);
    if (tailStart == 0
        || !Arrays.equals(Arrays.copyOfRange(tail, Integer.BYTES, TAIL_BYTES), magic())) {
      throw new IOException(
          "it does not end in PAR1, so it is cut short, encrypted or of another format");
    }
    int length = LittleEndian.getInt(tail, 0);
    if (length < 0 || length > tailStart) {
      throw new IOException("its footer claims to be longer than the file");
    }
    byte[] footer = new byte[length];
    new RangeInput(file, tailStart - length, tailStart).readNBytes(footer, 0, length);
    return new ByteArrayInputStream(footer);
  }

  public long rowGroupBytes() {
    return rowGroupBytes;
  }

  public void add(RowGroup group) {
    byte[] bytes = RowGroupEntry.serialize(group);
    groups.add(bytes);
    rows += group.num_rows;
    rowGroupBytes += bytes.length;
  }

  /** Ends a file, and starts on the next. */
  public void writeTo(FileOutput out) throws IOException {
    long start = out.position();
    out.write(head);
    ByteBuilder counts = new ByteBuilder(32);
    // Only the step from one id to the next is written, and these two follow the schema's.
    new CompactOutput(counts).i64(1, rows).list(2, CompactOutput.STRUCT, groups.size());
    out.write(counts.array(), 0, counts.size());
    for (byte[] group : groups) {
      out.write(group);
    }
    out.write(tail);
    byte[] length = new byte[Integer.BYTES];
    LittleEndian.putInt(length, 0, Math.toIntExact(out.position() - start));
    out.write(length);
    out.write(magic());
    groups.clear();
    rows = 0;
    rowGroupBytes = 0;
  }

  private static void describe(FileSchema schema, FileMetaData file) {
    TimeStyle style = schema.style();
    // Hive 2 and 3 move a time into their zone only if its writer's name starts as their own does.
    boolean isMoved = style.kind() != TimeStyle.Kind.LOCAL && !style.zone().equals(ZoneOffset.UTC);
    file.setCreated_by(isMoved ? "parquet-mr-" + CREATED_BY : CREATED_BY);
    Map<String, String> keys = WriterKeys.of(style, PROLEPTIC);
    if (style.kind() != TimeStyle.Kind.LOCAL) {
      keys.put(WriterKeys.SPARK_LEGACY_INT96, "");
    }
    keys.forEach((key, value) -> file.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    ColumnOrder byType = ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
    file.setColumn_orders(Collections.nCopies(schema.leaves().size(), byType));
  }

  private static byte[] serialize(FileMetaData file) {
    ByteBuilder bytes = new ByteBuilder(1 << 10);
    try {
      Util.writeFileMetaData(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
