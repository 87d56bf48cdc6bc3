package dev.partload.table;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * A registered partition.
 *
 * @param values unescaped, in the order of the table's partition columns; null is spelled as the
 *     default partition's name
 * @param properties its statistics, among others
 */
public record Partition(
    List<String> values,
    String location,
    Storage storage,
    Bucketing bucketing,
    Map<String, String> properties)
    implements Serializable {
  public Partition {
    values = List.copyOf(values);
    properties = Map.copyOf(properties);
  }

  public Partition withProperties(Map<String, String> newProperties) {
    return new Partition(values, location, storage, bucketing, newProperties);
  }
}
