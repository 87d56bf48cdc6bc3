package dev.partload.bench;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A column, and where its values come from.
 *
 * @param type as Hive spells it
 */
record Field(String name, String type, String expression) {
  /** A column that is taken as it is. */
  Field(String name, String type) {
    this(name, type, name);
  }

  boolean isNested() {
    return type.contains("<");
  }

  static String names(List<Field> fields) {
    return fields.stream().map(Field::name).collect(joining(", "));
  }

  static String declarations(List<Field> fields) {
    return fields.stream().map(field -> field.name + " " + field.type).collect(joining(", "));
  }

  static String selection(List<Field> fields) {
    return fields.stream()
        .map(field -> field.expression + " as " + field.name)
        .collect(joining(", "));
  }
}
