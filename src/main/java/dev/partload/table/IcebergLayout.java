package dev.partload.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.partload.io.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How an Iceberg table's new files are partitioned and sorted. Its {@link Storage} holds this. */
public record IcebergLayout(List<PartitionField> partitioning, List<SortField> order) {
  public static final IcebergLayout NONE = new IcebergLayout(List.of(), List.of());

  /** The table property that names the codec. */
  public static final String COMPRESSION = "write.parquet.compression-codec";

  private static final String PROPERTY = "iceberg.layout";

  /** One term of a sort order. */
  public record SortField(PartitionField term, boolean ascending, boolean nullsFirst) {
    /** With nulls as the smallest values, as in Hive and Spark. */
    public static SortField of(Bucketing.SortColumn column) {
      return new SortField(
          PartitionField.identity(column.name()), column.ascending(), column.ascending());
    }

    /** What follows the term, where it is not the default. */
    public String direction() {
      return (ascending ? "" : " desc")
          + (ascending == nullsFirst ? "" : nullsFirst ? " nulls first" : " nulls last");
    }

    @Override
    public String toString() {
      return term + direction();
    }
  }

  public IcebergLayout {
    partitioning = List.copyOf(partitioning);
    order = List.copyOf(order);
  }

  public static IcebergLayout of(Table table) {
    String stored = table.storage().serdeProperties().get(PROPERTY);
    if (stored == null) {
      return NONE;
    }
    try {
      Json json = Json.parse(stored.getBytes(UTF_8));
      List<PartitionField> partitioning = new ArrayList<>();
      for (Json field : json.list("partitioning", Json.class)) {
        partitioning.add(field(field));
      }
      List<SortField> order = new ArrayList<>();
      for (Json field : json.list("order", Json.class)) {
        order.add(new SortField(field(field), field.bool("ascending"), field.bool("nullsFirst")));
      }
      return new IcebergLayout(partitioning, order);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Storage storage() {
    List<Json> sorted = new ArrayList<>();
    for (SortField field : order) {
      sorted.add(
          json(field.term).put("ascending", field.ascending).put("nullsFirst", field.nullsFirst));
    }
    Json json =
        new Json()
            .put("partitioning", partitioning.stream().map(IcebergLayout::json).toList())
            .put("order", sorted);
    return Storage.ICEBERG.withSerdeProperties(Map.of(PROPERTY, new String(json.toLine(), UTF_8)));
  }

  /** As in " partitioned by (month(at), city) sorted by (id desc)", or empty. */
  public String clauses() {
    return clause("partitioned", partitioning) + clause("sorted", order);
  }

  private static String clause(String verb, List<?> terms) {
    return terms.isEmpty()
        ? ""
        : terms.stream().map(Object::toString).collect(joining(", ", " " + verb + " by (", ")"));
  }

  private static Json json(PartitionField field) {
    return new Json()
        .put("transform", field.transform())
        .put("width", field.width())
        .put("column", field.column());
  }

  private static PartitionField field(Json json) throws IOException {
    return new PartitionField(
        json.string("transform"), (int) json.number("width"), json.string("column"));
  }
}
