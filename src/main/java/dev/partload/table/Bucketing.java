package dev.partload.table;

import java.io.Serializable;
import java.util.List;

/** CLUSTERED BY and SORTED BY. The hash version is a property of the table. */
public record Bucketing(List<String> columns, int count, List<SortColumn> sortedBy)
    implements Serializable {
  public static final Bucketing NONE = new Bucketing(List.of(), 0, List.of());

  /** One column of SORTED BY. */
  public record SortColumn(String name, boolean ascending) implements Serializable {}

  public Bucketing {
    columns = List.copyOf(columns);
    sortedBy = List.copyOf(sortedBy);
  }

  public boolean isBucketed() {
    return count > 0;
  }
}
