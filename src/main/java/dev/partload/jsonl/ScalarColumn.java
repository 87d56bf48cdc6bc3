package dev.partload.jsonl;

import static dev.partload.jsonl.JsonScanner.INVALID;

import dev.partload.delimited.CellParsers;
import dev.partload.delimited.options.InferredType;
import dev.partload.delimited.token.Cell;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import dev.partload.table.value.Gather;
import dev.partload.table.value.LittleEndian;
import dev.partload.table.value.Vectors;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Values of a primitive type. An array or an object is taken for its text. */
final class ScalarColumn extends JsonColumn {
  private static final int STRING = 1;
  private static final int NUMBER = 2;
  private static final int BOOLEAN = 4;
  private static final int CONTAINER = 8;
  private static final int ANY = 15;

  private final CellParsers.Parser parser;

  /** Whether its type was inferred, and is narrower than a string. */
  private final boolean canBeOutgrown;

  /** The kinds of token that say nothing new of an inferred type. */
  private int usual;

  private InferredType seen = InferredType.NOTHING;
  private long[] cells = new long[FIRST_CAPACITY];
  private boolean hasNulls;

  /** For a batch with nulls: the other values, their numbers in it, and their places among all. */
  private final ColumnVector dense;

  private int[] ascending = new int[0];
  private int[] places = new int[0];

  ScalarColumn(JsonShape shape, LineBatch batch) {
    super(shape, batch);
    ColumnType type = shape.type();
    dense = Vectors.create(type, 0);
    canBeOutgrown = shape.declared == null && !type.isText();
    parser =
        batch.parsers.parser(new Column(shape.path, type), canBeOutgrown ? shape.scalar() : null);
    if (canBeOutgrown) {
      usual = type.isNumeric() ? NUMBER : shape.scalar().isTime() ? STRING | NUMBER : BOOLEAN;
    } else if (shape.declared != null || shape.scalar().kind() != InferredType.Kind.NOTHING) {
      usual = ANY;
    }
  }

  /** Text makes a code of 12E3, but not of 12E+3. */
  static String withSignedExponent(String number) {
    int mark = Math.max(number.indexOf('e'), number.indexOf('E'));
    return mark < 0 || !Character.isDigit(number.charAt(mark + 1))
        ? number
        : number.substring(0, mark) + "e+" + number.substring(mark + 1);
  }

  @Override
  int read(byte[] bytes, int start) {
    int end = readUsual(bytes, start);
    return end != INVALID ? end : readUnusual(bytes, start);
  }

  /**
   * Takes only a string without escapes or a number without an exponent. Else does nothing, and
   * returns INVALID.
   */
  int readUsual(byte[] bytes, int start) {
    long word = LittleEndian.getLong(bytes, start);
    if ((byte) word == '"') {
      int end = JsonScanner.plainTextEnd(bytes, start + 1);
      if (bytes[end] != '"') {
        return INVALID;
      }
      add(STRING, Cell.of(start + 1, end) | Cell.QUOTED);
      return end + 1;
    }
    int end = JsonScanner.mantissa(word, bytes, start);
    if (end == INVALID || (bytes[end] | 0x20) == 'e') {
      return INVALID;
    }
    add(NUMBER, Cell.of(start, end));
    return end;
  }

  /** For the keys of a map. */
  int readString(byte[] bytes, int start) {
    return bytes[start] == '"' ? read(bytes, start) : INVALID;
  }

  @Override
  void addNulls(int total) {
    if (total > cells.length) {
      cells = Arrays.copyOf(cells, 2 * total);
    }
    Arrays.fill(cells, count, total, Cell.MISSING);
    count = total;
    hasNulls = true;
  }

  @Override
  void truncate(int most) {
    count = Math.min(count, most);
    hasNulls &= count > 0;
  }

  @Override
  void fill(byte[] bytes, ColumnVector vector, IntUnaryOperator rowOf) {
    makeRoom(vector, count);
    if (!hasNulls) {
      parse(bytes, count, vector, rowOf);
      return;
    }
    // The parsers' tight loops leave each null to be judged by itself.
    int present = dropNulls();
    makeRoom(dense, present);
    parse(bytes, present, dense, index -> rowOf.applyAsInt(places[index]));
    Arrays.fill(vector.isNull, 0, count, true);
    for (int i = 0; i < present; i++) {
      vector.isNull[places[i]] = false;
    }
    vector.noNulls = false;
    new Gather(ascending, places, present).copy(dense, vector);
  }

  private int dropNulls() {
    if (places.length < count) {
      places = new int[cells.length];
      ascending = IntStream.range(0, cells.length).toArray();
    }
    int present = 0;
    for (int i = 0; i < count; i++) {
      long cell = cells[i];
      cells[present] = cell;
      places[present] = i;
      present += (int) (((cell & Cell.MISSING) - 1) >>> 63);
    }
    return present;
  }

  private void parse(byte[] bytes, int values, ColumnVector vector, IntUnaryOperator rowOf) {
    parser.parse(
        bytes,
        cells,
        values,
        vector,
        (index, reason, disproves) -> {
          refuse(rowOf.applyAsInt(index), bytes, cells[index], reason, disproves);
          if (canBeOutgrown) {
            widen(InferredType.TEXT);
          }
        });
    if (canBeOutgrown && !parser.seen().equals(seen)) {
      seen = parser.seen();
      widen(seen);
    }
  }

  private int readUnusual(byte[] bytes, int start) {
    byte first = bytes[start];
    if (first == '"') {
      int size = batch.rewritten.size();
      int end = JsonScanner.unescape(bytes, start, batch.rewritten);
      add(STRING, batch.cellFrom(size) | Cell.QUOTED);
      return end;
    }
    int end = JsonScanner.value(bytes, start, 0);
    if (first == 'n' || end == INVALID) {
      addNull();
    } else if (first == '{' || first == '[') {
      add(CONTAINER, Cell.of(start, end) | Cell.QUOTED);
    } else if (first == 't' || first == 'f') {
      add(BOOLEAN, Cell.of(start, end));
    } else {
      add(NUMBER, canBeOutgrown ? signed(bytes, start, end) : Cell.of(start, end));
    }
    return end;
  }

  /** As {@link #withSignedExponent}. */
  private long signed(byte[] bytes, int start, int end) {
    int digits = end;
    while (digits > start && bytes[digits - 1] >= '0' && bytes[digits - 1] <= '9') {
      digits--;
    }
    if (digits == start || (bytes[digits - 1] | 0x20) != 'e') {
      return Cell.of(start, end);
    }
    int size = batch.rewritten.size();
    batch.rewritten.write(bytes, start, digits - start);
    batch.rewritten.write('+');
    batch.rewritten.write(bytes, digits, end - digits);
    return batch.cellFrom(size);
  }

  private void add(int kind, long cell) {
    add((usual & kind) != 0 ? cell : novel(kind, cell));
  }

  private void add(long cell) {
    if (count == cells.length) {
      cells = Arrays.copyOf(cells, 2 * count);
    }
    cells[count++] = cell;
  }

  /** A string column that has held only nulls, "" or {} may yet get a type. */
  private long novel(int kind, long cell) {
    if (canBeOutgrown) {
      batch.isNovel = true;
      String reason = "it is of another kind than the values before it";
      batch.refuse(batch.rows, new LineBatch.Fault(shape.path, null, reason, false));
      return Cell.MISSING;
    }
    boolean saysNothing =
        Cell.length(cell) == 0
            || (kind == CONTAINER
                && Cell.length(cell) == 2
                && shape.kind() == JsonShape.Kind.STRUCT);
    batch.isNovel |= !saysNothing;
    usual = shape.scalar().isText() ? ANY : 0;
    return cell;
  }

  private void widen(InferredType type) {
    shape.widen(type);
    batch.hasWidened = true;
  }
}
