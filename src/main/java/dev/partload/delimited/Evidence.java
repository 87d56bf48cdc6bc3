package dev.partload.delimited;

import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.table.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The evidence of all columns. One that has none of its own is spelled as the others agree. */
final class Evidence {
  private final ValueOptions options;
  private final FileHead head;
  private final ColumnEvidence.Readers readers;
  private final Map<String, ColumnEvidence> columns = new LinkedHashMap<>();

  Evidence(ValueOptions options, FileHead firstHead) {
    this.options = options;
    head = firstHead;
    readers = ColumnEvidence.Readers.of(options);
  }

  /** The evidence of a column, which is started with this type if it is new. */
  ColumnEvidence column(String name, @Nullable ColumnType type) {
    ColumnEvidence column = columns.get(name);
    if (column == null) {
      column = new ColumnEvidence(name, type, readers, head.dialect());
      columns.put(name, column);
    }
    return column;
  }

  /** The columns whose values cannot all be read until more is known. */
  Set<ColumnEvidence> inDoubt() {
    Spelling common = common();
    Set<ColumnEvidence> found = new HashSet<>();
    for (ColumnEvidence column : columns.values()) {
      Spelling spelling = spelling(column, common);
      boolean isOpen =
          column.awaitsDayOrder(spelling)
              || column.dateInDoubt(spelling) != null
              || column.numberInDoubt(spelling) != null;
      if (isOpen && !column.contradictsItself()) {
        found.add(column);
      }
    }
    return found;
  }

  /** The columns that have not shown their spelling yet. */
  Set<ColumnEvidence> silent() {
    Spelling common = common();
    Set<ColumnEvidence> found = new HashSet<>();
    for (ColumnEvidence column : columns.values()) {
      if (column.isSilent(spelling(column, common))) {
        found.add(column);
      }
    }
    return found;
  }

  /** Stops where the values could be read in two ways. */
  Findings findings() {
    Spelling common = common();
    Map<String, Spelling> spellings = new HashMap<>();
    Map<String, Shape> shapes = new LinkedHashMap<>();
    for (ColumnEvidence column : columns.values()) {
      Spelling spelling = spelling(column, common);
      refuse(
          column,
          column.dateInDoubt(spelling),
          "the input does not show whether the day or the month comes first. Give --date-format, such as dd/MM/yyyy or MM/dd/yyyy.");
      refuse(
          column,
          column.numberInDoubt(spelling),
          "the input does not show whether this mark starts a fraction or groups digits. Give --decimal-separator '.' or ','.");
      spellings.put(column.name, spelling);
      if (column.type == null) {
        shapes.put(column.name, column.shape(spelling));
      }
    }
    return new Findings(head, common, spellings, shapes);
  }

  /** Says which columns are strings only for a word such as NA, or returns null. */
  @Nullable String adviceOnPlaceholders() {
    List<String> names = new ArrayList<>();
    Set<String> nulls = new LinkedHashSet<>();
    for (ColumnEvidence column : columns.values()) {
      String placeholder = column.placeholder();
      if (placeholder != null) {
        names.add(column.name);
        nulls.add("--null " + Messages.quote(placeholder));
      }
    }
    return names.isEmpty()
        ? null
        : "A word among numbers or dates makes a string of "
            + Messages.list(names)
            + ". If it stands for no value, create the table with "
            + String.join(" ", nulls)
            + ".";
  }

  /** Names a value for each column that is a string for a date that cannot be read. */
  List<String> adviceOnTimes() {
    List<String> advice = new ArrayList<>();
    for (ColumnEvidence column : columns.values()) {
      if (column.oddTime != null) {
        advice.add(
            Messages.quote(column.oddTime)
                + " does not read as a date, and makes a string of "
                + Messages.printable(column.name)
                + ". If that should be a date, mend the value, or give --date-format or --columns.");
      }
    }
    return advice;
  }

  private Spelling spelling(ColumnEvidence column, Spelling common) {
    return options.spelling().or(column.spelling()).or(common);
  }

  private Spelling common() {
    Spelling agreed = Spelling.UNSETTLED;
    boolean marksDiffer = false;
    boolean ordersDiffer = false;
    for (ColumnEvidence column : columns.values()) {
      Spelling own = column.spelling();
      marksDiffer |= own.or(agreed).decimalMark() != agreed.or(own).decimalMark();
      ordersDiffer |= own.or(agreed).dayOrder() != agreed.or(own).dayOrder();
      agreed = agreed.or(own);
    }
    Spelling common =
        new Spelling(
            marksDiffer ? Spelling.DecimalMark.UNSETTLED : agreed.decimalMark(),
            ordersDiffer ? Spelling.DayOrder.UNSETTLED : agreed.dayOrder());
    return head.dialect().isSeparatedBy(',')
        ? common.or(new Spelling(Spelling.DecimalMark.POINT, Spelling.DayOrder.UNSETTLED))
        : common;
  }

  private static void refuse(
      ColumnEvidence column, ColumnEvidence.@Nullable Doubt doubt, String cause) {
    if (doubt != null) {
      throw new BadInputException(
          doubt.place()
              + ", column "
              + Messages.printable(column.name)
              + ", value "
              + Messages.quote(doubt.value())
              + ": "
              + cause);
    }
  }
}
