package dev.partload.iceberg.files;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;

/** Seeded rows for an Iceberg schema, rich in edges, as Iceberg's records and as a job's values. */
public final class RandomRecords {
  /** Every type of format version 2, required and optional, and nested in each way. */
  public static final Schema ALL_TYPES =
      schema(
          required(0, "Id", Types.LongType.get()),
          optional(0, "flag", Types.BooleanType.get()),
          optional(0, "small", Types.IntegerType.get()),
          optional(0, "big", Types.LongType.get()),
          optional(0, "f", Types.FloatType.get()),
          required(0, "d", Types.DoubleType.get()),
          optional(0, "dec9", Types.DecimalType.of(9, 2)),
          optional(0, "dec18", Types.DecimalType.of(18, 0)),
          optional(0, "dec19", Types.DecimalType.of(19, 4)),
          optional(0, "dec38", Types.DecimalType.of(38, 10)),
          optional(0, "day", Types.DateType.get()),
          optional(0, "clock", Types.TimeType.get()),
          optional(0, "ts", Types.TimestampType.withoutZone()),
          optional(0, "tz", Types.TimestampType.withZone()),
          optional(0, "Full Name", Types.StringType.get()),
          optional(0, "u", Types.UUIDType.get()),
          optional(0, "fix3", Types.FixedType.ofLength(3)),
          required(0, "fix20", Types.FixedType.ofLength(20)),
          optional(0, "bin", Types.BinaryType.get()),
          optional(
              0,
              "S",
              Types.StructType.of(
                  required(1, "Inner", Types.IntegerType.get()),
                  optional(2, "tz", Types.TimestampType.withZone()),
                  required(
                      3,
                      "deep",
                      Types.StructType.of(
                          optional(4, "d", Types.DoubleType.get()),
                          required(5, "u", Types.UUIDType.get()))))),
          required(0, "tags", Types.ListType.ofRequired(6, Types.StringType.get())),
          optional(
              0,
              "grid",
              Types.ListType.ofOptional(7, Types.ListType.ofRequired(8, Types.FloatType.get()))),
          optional(
              0,
              "times",
              Types.MapType.ofRequired(9, 10, Types.UUIDType.get(), Types.TimeType.get())),
          required(
              0,
              "points",
              Types.MapType.ofOptional(
                  11,
                  12,
                  Types.StringType.get(),
                  Types.StructType.of(required(13, "x", Types.DecimalType.of(5, 1))))));

  private static final double[] EDGES = {
    Double.NaN, 0.0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Float.MIN_VALUE
  };
  private static final String[] PIECES = {
    "a",
    "Z",
    "null",
    "西",
    "\uD83D\uDE00",
    "\uFFFD",
    "\uDBFF\uDFFF",
    "\uD7FF",
    "/",
    "%41",
    "=",
    " ",
    "\0",
    ".",
    ":",
    "+",
    "\n"
  };
  private static final long MICROS_A_DAY = 86_400_000_000L;

  private final Random random;
  private final double nullShare;
  private final double edgeShare;

  private RandomRecords(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    nullShare = new double[] {0.2, 0, 0.9}[(int) (seed % 3)];
    edgeShare = new double[] {0.3, 0, 0.05, 1}[(int) (seed % 4)];
  }

  /** Numbers the fields, and not in the order of the columns. */
  static Schema schema(NestedField... fields) {
    AtomicInteger ids = new AtomicInteger(1000);
    return new Schema(
        TypeUtil.assignFreshIds(Types.StructType.of(fields), ids::decrementAndGet)
            .asStructType()
            .fields());
  }

  public static List<Record> of(Schema schema, int count, long seed) {
    RandomRecords source = new RandomRecords(seed);
    return IntStream.range(0, count)
        .mapToObj(i -> (Record) source.value(schema.asStruct()))
        .toList();
  }

  public static List<List<?>> asRows(List<Record> records) {
    return records.stream()
        .<List<?>>map(record -> (List<?>) asValue(record, record.struct()))
        .toList();
  }

  /** As {@link Values} holds it. */
  static Object asValue(Object value, Type type) {
    if (value instanceof Record record) {
      return type.asStructType().fields().stream()
          .map(field -> asValue(record.getField(field.name()), field.type()))
          .toList();
    } else if (value instanceof List<?> list) {
      return list.stream()
          .map(element -> asValue(element, type.asListType().elementType()))
          .toList();
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      map.forEach(
          (key, entry) ->
              entries.put(
                  asValue(key, type.asMapType().keyType()),
                  asValue(entry, type.asMapType().valueType())));
      return entries;
    } else if (value instanceof OffsetDateTime time) {
      return time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    } else if (value instanceof ByteBuffer bytes) {
      return ByteBuffers.toByteArray(bytes);
    }
    return value instanceof UUID || value instanceof LocalTime ? value.toString() : value;
  }

  private Object valueOf(NestedField field) {
    return field.isOptional() && random.nextDouble() < nullShare ? null : value(field.type());
  }

  private Object value(Type type) {
    boolean isEdge = random.nextDouble() < edgeShare;
    return switch (type.typeId()) {
      case BOOLEAN -> random.nextBoolean();
      case INTEGER ->
          isEdge ? Integer.MAX_VALUE + random.nextInt(2) : random.nextInt() >> random.nextInt(32);
      case LONG ->
          isEdge ? Long.MAX_VALUE + random.nextInt(2) : random.nextLong() >> random.nextInt(64);
      case FLOAT -> (float) real(isEdge);
      case DOUBLE -> real(isEdge);
      case DECIMAL -> decimal((Types.DecimalType) type);
      case DATE -> DateTimeUtil.dateFromDays(day(isEdge));
      case TIME -> DateTimeUtil.timeFromMicros(microOfDay(isEdge));
      case TIMESTAMP -> {
        long micros = day(isEdge) * MICROS_A_DAY + microOfDay(isEdge);
        yield ((Types.TimestampType) type).shouldAdjustToUTC()
            ? DateTimeUtil.timestamptzFromMicros(micros)
            : DateTimeUtil.timestampFromMicros(micros);
      }
      case STRING ->
          isEdge
              ? PIECES[random.nextInt(PIECES.length)].repeat(
                  random.nextBoolean() ? random.nextInt(2) : 20)
              : random
                  .ints(random.nextInt(24), 0, PIECES.length)
                  .mapToObj(i -> PIECES[i])
                  .collect(Collectors.joining());
      case UUID -> new UUID(random.nextLong(), random.nextLong());
      case FIXED -> bytes(((Types.FixedType) type).length(), isEdge);
      case BINARY -> ByteBuffer.wrap(bytes(random.nextInt(24), isEdge));
      case STRUCT -> {
        Record record = GenericRecord.create(type.asStructType());
        type.asStructType()
            .fields()
            .forEach(field -> record.setField(field.name(), valueOf(field)));
        yield record;
      }
      case LIST ->
          random
              .ints(random.nextInt(4))
              .mapToObj(i -> valueOf(type.asListType().fields().get(0)))
              .toList();
      case MAP -> {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = random.nextInt(3); i > 0; i--) {
          map.put(value(type.asMapType().keyType()), valueOf(type.asMapType().fields().get(1)));
        }
        yield map;
      }
      default -> throw new IllegalArgumentException(type.toString());
    };
  }

  private double real(boolean isEdge) {
    return isEdge ? EDGES[random.nextInt(EDGES.length)] : random.nextGaussian();
  }

  private BigDecimal decimal(Types.DecimalType type) {
    BigInteger unscaled =
        new BigInteger(random.nextInt(130), random).mod(BigInteger.TEN.pow(type.precision()));
    return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale());
  }

  /** An edge is the first or the last day of a year near 1970. */
  private int day(boolean isEdge) {
    return isEdge
        ? (int) LocalDate.of(random.nextInt(1967, 1973), 1, 1).toEpochDay() - random.nextInt(2)
        : random.nextInt(-719_528, 2_932_896);
  }

  private long microOfDay(boolean isEdge) {
    return isEdge
        ? new long[] {0, 1, 999_999, MICROS_A_DAY - 1}[random.nextInt(4)]
        : random.nextLong(MICROS_A_DAY);
  }

  private byte[] bytes(int length, boolean isEdge) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    if (isEdge) {
      Arrays.fill(bytes, (byte) (random.nextInt(2) - 1));
    }
    return bytes;
  }
}
