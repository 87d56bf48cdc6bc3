package dev.partload.delimited.detect;

import dev.partload.delimited.options.ReadOptions;
import dev.partload.delimited.options.RowOptions;
import dev.partload.delimited.token.DetectedLayout;
import dev.partload.input.ExpectedColumns;
import dev.partload.input.NewColumns;
import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.table.type.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Which field of a file holds which column: by name if it has a header, and else by position. */
public final class FieldMap {
  private static final int NAMES_SHOWN = 8;

  private final DetectedLayout head;
  private final List<Column> columns;
  private final int[] fieldOf;
  private final int[] columnOf;
  private final Set<Integer> added = new LinkedHashSet<>();
  private final List<Integer> mustBeEmpty = new ArrayList<>();
  private int required;

  /** Refuses a header that lacks a column or has a new one, unless the options allow that. */
  public FieldMap(DetectedLayout head, List<Column> columns, ReadOptions options, String fileName) {
    this.head = head;
    this.columns = columns;
    fieldOf = new int[columns.size()];
    columnOf = new int[head.width()];
    Arrays.fill(fieldOf, -1);
    Arrays.fill(columnOf, -1);
    if (matchNames() || (head.hasHeader() && namedFields() != columns.size())) {
      required = namedFields();
      checkHeader(options, Messages.printable(fileName));
    } else {
      required = Math.min(columns.size(), head.width());
      for (int field = 0; field < required; field++) {
        link(field, field);
      }
    }
    for (int field = 0; field < head.width(); field++) {
      boolean ignored =
          field < head.names().size() && options.rows.newColumns() == NewColumns.IGNORE;
      if (columnOf[field] < 0 && name(field).isEmpty() && !ignored) {
        mustBeEmpty.add(field);
      }
    }
  }

  /** Or -1 if the file lacks the column. */
  public int fieldOf(int column) {
    return fieldOf[column];
  }

  /** Or -1 if the field is not read. */
  public int columnOf(int field) {
    return columnOf[field];
  }

  /** The name of the field's column, or else its name in the header, or else "". */
  public String name(int field) {
    if (columnOf[field] >= 0) {
      return columns.get(columnOf[field]).name();
    }
    return field < head.names().size() ? head.names().get(field) : "";
  }

  /** The fields that a row must have. */
  public int required() {
    return required;
  }

  /** The fields that are to become new columns. */
  public Set<Integer> added() {
    return added;
  }

  /** The fields that have no name, and so nowhere to put a value. */
  public List<Integer> mustBeEmpty() {
    return mustBeEmpty;
  }

  private boolean matchNames() {
    if (!head.hasHeader()) {
      return false;
    }
    ColumnNames known = new ColumnNames(columns);
    boolean matched = false;
    for (int field = 0; field < head.names().size(); field++) {
      matched |= link(field, known.exactly(head.names().get(field)));
    }
    for (int field = 0; field < head.names().size(); field++) {
      matched |= link(field, known.loosely(head.names().get(field)));
    }
    return matched;
  }

  private boolean link(int field, int column) {
    if (column < 0 || columnOf[field] >= 0 || fieldOf[column] >= 0) {
      return false;
    }
    columnOf[field] = column;
    fieldOf[column] = field;
    return true;
  }

  private int namedFields() {
    int count = head.names().size();
    while (count > 0 && head.names().get(count - 1).isEmpty()) {
      count--;
    }
    return count;
  }

  private void checkHeader(ReadOptions options, String file) {
    List<String> unknown = new ArrayList<>();
    for (int field = 0; field < head.names().size(); field++) {
      if (columnOf[field] < 0 && !name(field).isEmpty()) {
        unknown.add(name(field));
        added.add(field);
      }
    }
    NewColumns newColumns = options.rows.newColumns();
    if (newColumns != NewColumns.ADD) {
      added.clear();
    }
    List<String> missing = missing(options);
    if (!missing.isEmpty()) {
      throw new BadInputException(
          file
              + ": the header lacks "
              + list("column", missing)
              + "."
              + Messages.didYouMean(missing.get(0), unknown)
              + " It has "
              + list("field", head.names())
              + "."
              + ExpectedColumns.adviceOnPartitions(missing, options.values.trimmedColumns())
              + " Give --allow-missing to load NULL instead, or --no-header if the first line is a row.");
    }
    if (!unknown.isEmpty() && newColumns == NewColumns.FAIL) {
      throw new BadInputException(
          file
              + ": the header has "
              + list("new column", unknown)
              + ". Give --new-columns add to add it to the table, or --new-columns ignore to leave it out.");
    }
  }

  private List<String> missing(ReadOptions options) {
    List<String> missing = new ArrayList<>();
    boolean anyFound = false;
    for (int column = 0; column < columns.size(); column++) {
      anyFound |= fieldOf[column] >= 0;
      String name = columns.get(column).name();
      // A column that this load adds is missing from the files that came before it.
      boolean isAdded =
          options.rows.newColumns() == NewColumns.ADD
              && options.findings.inferred().containsKey(name);
      if (fieldOf[column] < 0 && !isAdded) {
        missing.add(name);
      }
    }
    return anyFound && options.rows.missing() == RowOptions.Missing.NULL ? List.of() : missing;
  }

  private static String list(String noun, List<String> names) {
    return "the "
        + noun
        + (names.size() == 1 ? " " : "s ")
        + String.join(", ", names.stream().limit(NAMES_SHOWN).map(Messages::quote).toList())
        + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
  }
}
