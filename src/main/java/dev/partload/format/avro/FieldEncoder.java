package dev.partload.format.avro;

import dev.partload.format.ValueEncoder;
import dev.partload.table.ColumnType;
import dev.partload.table.Words;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Encodes a value in Avro's binary form, after its branch if its schema is a union. */
abstract class FieldEncoder extends ValueEncoder {
  static final int MAX_VARINT_LENGTH = 10;

  private final byte nullBranch;
  private final byte valueBranch;
  private final int branchLength;
  private final boolean isNullable;

  FieldEncoder(Schema declared) {
    List<Schema> branches = declared.isUnion() ? declared.getTypes() : List.of();
    int valueIndex = Math.max(0, branches.indexOf(HiveTypes.withoutNull(declared)));
    valueBranch = (byte) (2 * valueIndex);
    nullBranch = (byte) (2 * (1 - valueIndex));
    branchLength = declared.isUnion() ? 1 : 0;
    isNullable = declared.isNullable();
  }

  static FieldEncoder of(Schema declared) {
    Schema schema = HiveTypes.withoutNull(declared);
    ColumnType type = HiveTypes.of(schema);
    if (type.isNested()) {
      return new NestedEncoder(declared, childrenOf(schema));
    }
    if (type.isInteger() || type.kind() == ColumnType.Kind.DATE) {
      return new IntegerEncoder(declared);
    }
    if (type.isShortDecimal()) {
      return new ShortDecimalEncoder(declared);
    }
    return schema.getType() == Schema.Type.STRING
            || (schema.getType() == Schema.Type.BYTES && type.kind() == ColumnType.Kind.BINARY)
        ? new BytesEncoder(declared)
        : new ScalarEncoder(declared);
  }

  static List<FieldEncoder> childrenOf(Schema schema) {
    return HiveTypes.children(schema).stream().map(FieldEncoder::of).toList();
  }

  /** Writes a number in zigzag form, seven bits to a byte. Up to four bytes take no branch. */
  static int varint(long value, byte[] out, int start) {
    long rest = (value << 1) ^ (value >> 63);
    int at = start;
    while (rest >>> 28 != 0) {
      out[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    int bits = (int) rest;
    int groups =
        (bits & 0x7f)
            | ((bits & 0x3f80) << 1)
            | ((bits & 0x1fc000) << 2)
            | ((bits & 0xfe00000) << 3);
    int last = (31 - Integer.numberOfLeadingZeros(groups | 1)) >>> 3;
    Words.putInt(out, at, groups | (0x80_8080 >>> (24 - 8 * last)));
    return at + last + 1;
  }

  /** A length that none of these values passes, without its branch. */
  abstract long maxValueLength(ColumnVector vector, int from, int to);

  /** Writes a value that is not null, and returns its end. */
  abstract int write(ColumnVector vector, int row, byte[] out, int at);

  @Override
  public final long maxLength(ColumnVector vector, int from, int to) {
    return branchLength + maxValueLength(vector, from, to);
  }

  @Override
  public final int encode(ColumnVector vector, int row, byte[] out, int at) {
    return vector.isNull[row] ? writeNull(out, at) : write(vector, row, out, writeBranch(out, at));
  }

  final int writeBranch(byte[] out, int at) {
    out[at] = valueBranch;
    return at + branchLength;
  }

  final int writeNull(byte[] out, int at) {
    if (!isNullable) {
      throw new IllegalStateException("a NULL that the schema forbids passed the value checks");
    }
    out[at] = nullBranch;
    return at + branchLength;
  }
}
