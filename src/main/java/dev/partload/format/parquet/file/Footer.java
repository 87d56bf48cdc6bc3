package dev.partload.format.parquet.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.partload.format.FileOutput;
import dev.partload.format.time.TimeStyle;
import dev.partload.format.time.WriterKeys;
import dev.partload.table.value.LittleEndian;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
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

/** The end of a file, which says where everything is. */
public final class Footer {
  public static final String PROLEPTIC = "writer.date.proleptic";

  /** Readers work round a writer's known faults by this, so raise it when one is mended. */
  private static final String CREATED_BY = "partload-parquet version 1.0.0 (build release)";

  /** The footer's length and the magic bytes. */
  private static final int TAIL_BYTES = 8;

  private final FileSchema schema;
  private final List<RowGroup> groups = new ArrayList<>();
  private long rows;
  private long rowGroupBytes;

  public Footer(FileSchema schema) {
    this.schema = schema;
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

  public void add(RowGroup group) throws IOException {
    ByteBuffer bytes = RowGroupEntry.serialize(group);
    groups.add(new SerializedRowGroup(bytes));
    rows += group.num_rows;
    rowGroupBytes += bytes.remaining();
  }

  public void writeTo(FileOutput out) throws IOException {
    FileMetaData file = new FileMetaData(1, schema.elements(), rows, groups);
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
    long start = out.position();
    Util.writeFileMetaData(file, out);
    byte[] length = new byte[Integer.BYTES];
    LittleEndian.putInt(length, 0, Math.toIntExact(out.position() - start));
    out.write(length);
    out.write(magic());
  }

  /** As objects, the row groups of a very wide table would take more memory than their pages. */
  private static final class SerializedRowGroup extends RowGroup {
    private final ByteBuffer bytes;

    SerializedRowGroup(ByteBuffer bytes) {
      this.bytes = bytes;
    }

    @Override
    public void write(TProtocol protocol) throws TException {
      protocol.getTransport().write(bytes.array(), bytes.arrayOffset(), bytes.remaining());
    }
  }
}
