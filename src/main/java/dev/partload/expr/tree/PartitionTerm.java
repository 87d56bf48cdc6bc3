package dev.partload.expr.tree;

import dev.partload.table.PartitionField;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One term of a PARTITION clause: {@code city}, {@code dt='2024-03-05'} or {@code y=year(ts)}, or
 * one of Iceberg's transforms, such as {@code month(ts)}.
 */
public record PartitionTerm(PartitionField field, @Nullable Expr value) implements Serializable {
  public PartitionTerm(String name, @Nullable Expr value) {
    this(PartitionField.identity(name), value);
  }

  /** That of its column. */
  public String name() {
    return field.column();
  }

  /** Whether the value is the same for every row. */
  public boolean isStatic() {
    return value != null && value.columns().isEmpty();
  }

  @Override
  public String toString() {
    return value == null ? field.toString() : field + "=" + value;
  }
}
