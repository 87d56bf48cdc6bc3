package dev.partload.table.type;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of a table or of an input, or a field of a struct. Names are in lower case. */
public record Column(String name, ColumnType type, @Nullable String comment)
    implements Serializable {
  /** Starts the name of a column that partload keeps for itself. */
  public static final String INTERNAL = "partload ";

  public Column(String name, ColumnType type) {
    this(name, type, null);
  }

  /** Reads a list in Hive's syntax, such as {@code id int, `first name` string}. */
  public static List<Column> parseList(String text) {
    return new TypeParser(text).wholeColumnList();
  }

  /** The position of the column with this name, or -1. */
  public static int indexOf(List<Column> columns, String name) {
    if (columns instanceof IndexedColumns indexed) {
      return indexed.positionOf(name);
    }
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name.equalsIgnoreCase(name)) {
        return i;
      }
    }
    return -1;
  }

  /** A copy in which {@link #indexOf} does not search, for where every column is looked up. */
  public static List<Column> indexed(List<Column> columns) {
    return columns instanceof IndexedColumns ? columns : new IndexedColumns(columns);
  }

  /** For a message. It leaves out the columns that partload keeps for itself. */
  public static List<String> shownNames(List<Column> columns) {
    return names(columns).stream().filter(name -> !name.startsWith(INTERNAL)).toList();
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  public static List<ColumnType> types(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  public Column onWallClock() {
    return new Column(name, type.onWallClock(), comment);
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
