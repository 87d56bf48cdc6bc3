package dev.partload.jsonl;

import dev.partload.delimited.detect.ColumnNames;
import dev.partload.delimited.options.InferredType;
import dev.partload.delimited.token.ReaderLimits;
import dev.partload.expr.eval.Types;
import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The type of the values at one place in the records: as it was declared, or as wide as those seen
 * so far need. Values of different kinds make a string, which holds their JSON.
 */
final class JsonShape implements Serializable {
  /** An object with more keys than this has data for keys. */
  private static final int MOST_FIELDS = 256;

  private static final InferredType BOOLEAN = InferredType.of(InferredType.Kind.BOOLEAN);

  enum Kind {
    SCALAR,
    ARRAY,
    MAP,
    STRUCT
  }

  /** Tells the narrowest type of one value. */
  interface Typing {
    InferredType ofString(JsonShape place, String text);

    InferredType ofNumber(JsonShape place, String text);
  }

  /** As in {@code user.tags[]}. A record's is empty. */
  final String path;

  /** Null if the type is inferred. A record's lists the columns that are known. */
  final @Nullable ColumnType declared;

  private final int depth;
  private final boolean takesNewKeys;

  /** A struct's fields by name, or the one shape of an array's or a map's values. */
  private final Map<String, JsonShape> children = new LinkedHashMap<>();

  /** The names of keys that came beside another of the same name, as _id does beside id. */
  private final Map<String, String> renamed = new TreeMap<>();

  private Kind kind = Kind.SCALAR;
  private InferredType scalar = InferredType.NOTHING;

  private transient @Nullable ColumnNames declaredNames;
  private transient @Nullable Map<String, String> normalized;

  private JsonShape(String path, int depth, @Nullable ColumnType declared, boolean takesNewKeys) {
    this.path = path;
    this.depth = depth;
    this.declared = declared;
    this.takesNewKeys = takesNewKeys;
    if (declared != null && declared.kind() == ColumnType.Kind.STRUCT) {
      kind = Kind.STRUCT;
      for (Column field : declared.fields()) {
        children.put(field.name(), below(field.name(), field.type()));
      }
    } else if (declared != null && declared.isNested()) {
      kind = declared.kind() == ColumnType.Kind.MAP ? Kind.MAP : Kind.ARRAY;
      children.put("", below("", declared.child(declared.fields().size() - 1)));
    }
  }

  static JsonShape ofRecords(List<Column> known, boolean takesNewKeys) {
    return new JsonShape("", 0, ColumnType.struct(known), takesNewKeys);
  }

  JsonShape copy() {
    JsonShape copy = new JsonShape(path, depth, declared, takesNewKeys);
    copy.join(this);
    return copy;
  }

  Kind kind() {
    return kind;
  }

  InferredType scalar() {
    return scalar;
  }

  boolean takesNewKeys() {
    return takesNewKeys;
  }

  Map<String, JsonShape> fields() {
    return children;
  }

  JsonShape element() {
    return child("");
  }

  /** Of a map's keys. */
  JsonShape keys() {
    return new JsonShape(path, depth + 1, type().child(0), false);
  }

  ColumnType type() {
    return switch (kind) {
      case SCALAR -> declared == null ? scalar.type() : declared;
      case ARRAY -> ColumnType.array(element().type());
      case MAP ->
          ColumnType.map(
              declared == null ? ColumnType.STRING : declared.child(0), element().type());
      // No format stores a struct of no fields.
      case STRUCT -> children.isEmpty() ? ColumnType.STRING : ColumnType.struct(columns());
    };
  }

  List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    children.forEach((name, shape) -> columns.add(new Column(name, shape.type())));
    return columns;
  }

  /** Two shapes with the same signature read every record alike. */
  String signature() {
    return type() + renamedKeys();
  }

  /** The name of the field that a key fills, or would if there were one. */
  String nameOf(String key) {
    String name = renamed.getOrDefault(key, normalize(key));
    if (declared == null) {
      return name.isEmpty() ? "col" : name;
    } else if (children.containsKey(key) && !renamed.containsKey(key)) {
      return key;
    }
    if (declaredNames == null) {
      declaredNames = new ColumnNames(declared.fields());
    }
    int field = declaredNames.loosely(name);
    return field >= 0 ? declared.fields().get(field).name() : name.isEmpty() ? "col" : name;
  }

  /** Widens this to hold a value of a {@link JsonTree}. */
  void see(@Nullable Object value, Typing typing) {
    if (value == null || scalar.isText()) {
      return;
    }
    if (value instanceof Map<?, ?> object) {
      if (becomes(kind == Kind.MAP ? Kind.MAP : Kind.STRUCT)) {
        seeObject(object, typing);
      }
    } else if (value instanceof List<?> elements) {
      if (becomes(Kind.ARRAY)) {
        elements.forEach(element -> element().see(element, typing));
      }
    } else if (value instanceof String text) {
      seeString(text, typing);
    } else if (declared == null) {
      widen(
          value instanceof JsonTree.Numeral number
              ? typing.ofNumber(this, ScalarColumn.withSignedExponent(number.text()))
              : BOOLEAN);
    }
  }

  /** Widens an inferred shape to hold such scalars. */
  void widen(InferredType other) {
    if (other.kind() != InferredType.Kind.NOTHING && becomes(Kind.SCALAR)) {
      scalar = scalar.join(other);
    }
  }

  /** Widens this to hold all that the other does. */
  void join(JsonShape other) {
    if (other.kind == Kind.SCALAR) {
      widen(other.scalar);
    } else if (kind == Kind.MAP && other.kind == Kind.STRUCT) {
      other.children.values().forEach(element()::join);
    } else {
      if (kind == Kind.STRUCT && other.kind == Kind.MAP) {
        turnIntoMap();
      }
      if (becomes(other.kind)) {
        renamed.putAll(other.renamed);
        other.children.forEach((name, shape) -> child(name).join(shape));
        limitFields();
      }
    }
  }

  /** Each record of the sample asks again for each of its keys. */
  private String normalize(String key) {
    if (normalized == null || normalized.size() > ReaderLimits.COLUMNS) {
      normalized = new HashMap<>();
    }
    return normalized.computeIfAbsent(key, ColumnNames::normalize);
  }

  /** A string stays one unless it is a time. Its writer had numbers, and chose not to use them. */
  private void seeString(String text, Typing typing) {
    if (declared == null && !text.isEmpty()) {
      InferredType type = text.isBlank() ? InferredType.TEXT : typing.ofString(this, text.strip());
      widen(type.isTime() ? type : InferredType.TEXT);
    } else if (declared == null && !scalar.isTime() && !isEmpty()) {
      widen(InferredType.TEXT);
    } else if (declared != null && Types.isTime(declared)) {
      typing.ofString(this, text.strip());
    }
  }

  private void seeObject(Map<?, ?> object, Typing typing) {
    if (kind == Kind.MAP) {
      object.values().forEach(value -> element().see(value, typing));
      return;
    }
    Map<String, String> names = namesOf(object.keySet());
    object.forEach(
        (key, value) -> {
          String name = Objects.requireNonNull(names.get((String) key));
          if (takesNewKeys || children.containsKey(name)) {
            child(name).see(value, typing);
          }
        });
    limitFields();
  }

  /** Which key keeps a name must not depend on their order, or tasks would not agree. */
  private Map<String, String> namesOf(Set<?> keys) {
    Map<String, String> names = new HashMap<>();
    keys.forEach(key -> names.put((String) key, nameOf((String) key)));
    Set<String> taken = new HashSet<>(names.values());
    if (taken.size() == names.size()) {
      return names;
    }
    List<String> inOrder = new ArrayList<>(names.keySet());
    inOrder.sort(
        Comparator.comparing((String key) -> !key.equals(names.get(key)))
            .thenComparing(key -> key));
    Set<String> claimed = new HashSet<>();
    Map<String, Integer> uses = new HashMap<>();
    for (String key : inOrder) {
      String usual = nameOf(key);
      if (!claimed.add(usual)) {
        String name;
        do {
          name = usual + "_" + (uses.merge(usual, 1, Integer::sum) + 1);
        } while (!taken.add(name));
        renamed.put(key, name);
        names.put(key, name);
      }
    }
    return names;
  }

  /** Returns false if values of that kind do not go here, or go here as text. */
  private boolean becomes(Kind other) {
    if (declared != null || kind == other) {
      return kind == other;
    }
    boolean can = isEmpty() && depth <= ColumnType.MAX_NESTING / 2;
    children.clear();
    renamed.clear();
    kind = can ? other : Kind.SCALAR;
    scalar = can ? InferredType.NOTHING : InferredType.TEXT;
    return can;
  }

  private boolean isEmpty() {
    return kind == Kind.SCALAR && scalar.kind() == InferredType.Kind.NOTHING;
  }

  private void limitFields() {
    if (depth == 0 && children.size() > ReaderLimits.COLUMNS) {
      throw new BadInputException(
          "The records have more than "
              + Messages.grouped(ReaderLimits.COLUMNS)
              + " different keys, which is the limit for columns. Name those to load with --columns.");
    } else if (declared == null && children.size() > MOST_FIELDS) {
      turnIntoMap();
    }
  }

  private void turnIntoMap() {
    List<JsonShape> values = List.copyOf(children.values());
    children.clear();
    renamed.clear();
    kind = Kind.MAP;
    values.forEach(element()::join);
  }

  private JsonShape child(String name) {
    return children.computeIfAbsent(name, unused -> below(name, null));
  }

  private JsonShape below(String name, @Nullable ColumnType type) {
    String step = name.isEmpty() ? "[]" : depth == 0 ? name : "." + name;
    return new JsonShape(path + step, depth + 1, type, type == null);
  }

  private String renamedKeys() {
    StringBuilder keys = new StringBuilder(renamed.isEmpty() ? "" : path + renamed);
    children.values().forEach(child -> keys.append(child.renamedKeys()));
    return keys.toString();
  }
}
