package dev.partload.table.type;

import dev.partload.io.UsageException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A Hive type.
 *
 * @param precision a decimal's digits, or the length of a char or varchar
 * @param fields a struct's fields, an array's element, or a map's key and value
 */
public record ColumnType(Kind kind, int precision, int scale, List<Column> fields)
    implements Serializable {
  /** VOID is the type of the literal NULL. */
  public enum Kind {
    VOID,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    CHAR,
    VARCHAR,
    BINARY,
    DATE,
    TIMESTAMP,
    ARRAY,
    MAP,
    STRUCT
  }

  public static final int MAX_PRECISION = 38;

  /** Hive's text format has separators for no more levels than this. */
  public static final int MAX_NESTING = 23;

  public static final ColumnType VOID = of(Kind.VOID);
  public static final ColumnType BOOLEAN = of(Kind.BOOLEAN);
  public static final ColumnType TINYINT = of(Kind.TINYINT);
  public static final ColumnType SMALLINT = of(Kind.SMALLINT);
  public static final ColumnType INT = of(Kind.INT);
  public static final ColumnType BIGINT = of(Kind.BIGINT);
  public static final ColumnType FLOAT = of(Kind.FLOAT);
  public static final ColumnType DOUBLE = of(Kind.DOUBLE);
  public static final ColumnType STRING = of(Kind.STRING);
  public static final ColumnType BINARY = of(Kind.BINARY);
  public static final ColumnType DATE = of(Kind.DATE);
  public static final ColumnType TIMESTAMP = of(Kind.TIMESTAMP);

  /** Iceberg's timestamptz, which Hive lacks: a timestamp whose values are held in UTC. */
  public static final ColumnType INSTANT = new ColumnType(Kind.TIMESTAMP, 1, 0, List.of());

  public ColumnType {
    fields = List.copyOf(fields);
  }

  /** Reads a type as Hive writes it, such as {@code map<string,decimal(10,2)>}. */
  public static ColumnType parse(String text) {
    return new TypeParser(text).wholeType();
  }

  public static ColumnType decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new UsageException(
          "decimal("
              + precision
              + ","
              + scale
              + ") is no Hive type: the precision is 1 to 38, and the scale at most that.");
    }
    return new ColumnType(Kind.DECIMAL, precision, scale, List.of());
  }

  public static ColumnType fixedChar(int length) {
    return bounded(Kind.CHAR, length, 255);
  }

  public static ColumnType varchar(int length) {
    return bounded(Kind.VARCHAR, length, 65_535);
  }

  public static ColumnType array(ColumnType element) {
    return new ColumnType(Kind.ARRAY, 0, 0, List.of(new Column("element", element)));
  }

  public static ColumnType map(ColumnType key, ColumnType value) {
    if (key.isNested()) {
      throw new UsageException("A map's key must have a primitive type, not " + key + ".");
    }
    return new ColumnType(
        Kind.MAP, 0, 0, List.of(new Column("key", key), new Column("value", value)));
  }

  public static ColumnType struct(List<Column> fields) {
    return new ColumnType(Kind.STRUCT, 0, 0, fields);
  }

  /** An array's element (0), a map's key (0) or value (1), or a struct's field. */
  public ColumnType child(int index) {
    return fields.get(index).type();
  }

  public boolean isNested() {
    return kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.STRUCT;
  }

  /** Whether this, or any part of it, is the type of a bare NULL. */
  public boolean hasVoid() {
    for (Column field : fields) {
      if (field.type().hasVoid()) {
        return true;
      }
    }
    return kind == Kind.VOID;
  }

  public boolean isInteger() {
    return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INT || kind == Kind.BIGINT;
  }

  public boolean isFloating() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  public boolean isNumeric() {
    return isInteger() || isFloating() || kind == Kind.DECIMAL;
  }

  public boolean isText() {
    return kind == Kind.STRING || kind == Kind.CHAR || kind == Kind.VARCHAR;
  }

  public boolean isInstant() {
    return kind == Kind.TIMESTAMP && precision == INSTANT.precision;
  }

  /** With a plain timestamp for each instant, as only an Iceberg table can hold those. */
  public ColumnType onWallClock() {
    List<Column> children = fields.stream().map(Column::onWallClock).toList();
    return isInstant() ? TIMESTAMP : new ColumnType(kind, precision, scale, children);
  }

  /** Whether this is a decimal that is held as an unscaled long. */
  public boolean isShortDecimal() {
    return kind == Kind.DECIMAL && precision <= 18;
  }

  /** The largest value of an integer type. The smallest is its complement. */
  public long maxInteger() {
    return switch (kind) {
      case TINYINT -> Byte.MAX_VALUE;
      case SMALLINT -> Short.MAX_VALUE;
      case INT -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  /** Hive's name for the type. */
  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    return switch (kind) {
      case DECIMAL -> name + "(" + precision + "," + scale + ")";
      case CHAR, VARCHAR -> name + "(" + precision + ")";
      case ARRAY, MAP, STRUCT -> {
        StringJoiner children = new StringJoiner(",", name + "<", ">");
        for (Column field : fields) {
          children.add((kind == Kind.STRUCT ? field.name() + ":" : "") + field.type());
        }
        yield children.toString();
      }
      default -> name;
    };
  }

  private static ColumnType of(Kind kind) {
    return new ColumnType(kind, 0, 0, List.of());
  }

  private static ColumnType bounded(Kind kind, int length, int longest) {
    ColumnType type = new ColumnType(kind, length, 0, List.of());
    if (length < 1 || length > longest) {
      throw new UsageException(type + " is no Hive type: the length is 1 to " + longest + ".");
    }
    return type;
  }
}
