package dev.partload.table;

import java.io.Serializable;
import java.util.List;

/**
 * What an Iceberg schema says of a column, or of a part of one, beyond its Hive type.
 *
 * @param name in the table's own letter case
 * @param measured whether the table wants metrics of it, as it does not of most of a wide table
 * @param length the bytes of each value, if the form is FIXED or UUID
 * @param children one for each of the fields of the Hive type
 */
public record StoredField(
    int id,
    String name,
    boolean required,
    boolean measured,
    Form form,
    int length,
    List<StoredField> children)
    implements Serializable {

  /** The types that Hive lacks. Rows hold a uuid or a time as a string, and a fixed as binary. */
  public enum Form {
    PLAIN,
    UUID,
    TIME,
    FIXED
  }

  public StoredField {
    children = List.copyOf(children);
  }
}
