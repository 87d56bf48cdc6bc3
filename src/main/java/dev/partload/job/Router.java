package dev.partload.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.Messages;
import dev.partload.job.rows.DistinctRows;
import dev.partload.job.rows.RowEncoder;
import dev.partload.plan.Limits;
import dev.partload.plan.Sink;
import dev.partload.table.BucketHash;
import dev.partload.table.Column;
import dev.partload.table.ColumnType;
import dev.partload.table.PartitionNames;
import dev.partload.table.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Finds each row's partition and bucket. A name is spelled out only when its values are new. */
final class Router {
  /** Bad values can be without number, so what is known of values is forgotten now and then. */
  private static final int MOST_REFUSED_VALUES = 10_000;

  /** Where rows with some partition values go: to the group of their bucket, or nowhere. */
  private record Destination(
      String partition,
      @Nullable Group[] buckets,
      @Nullable String column,
      @Nullable String refusal) {}

  private final Sink sink;
  private final Limits limits;
  private final RowEncoder keys;
  private final BucketHash bucketHash;
  private final int[] bucketColumns;
  private final List<ColumnType> bucketTypes = new ArrayList<>();
  private final Map<String, Destination> partitions = new HashMap<>();
  private final List<Group> groups = new ArrayList<>();
  private final List<Destination> byDistinctValues = new ArrayList<>();
  private final DistinctRows distinctValues = new DistinctRows();
  private int refusedValues;
  private int[] buckets = new int[0];
  private @Nullable Group[] routes = new Group[0];

  Router(Sink sink, Limits limits) {
    this.sink = sink;
    this.limits = limits;
    keys = new RowEncoder(Column.types(sink.partitionColumns()));
    bucketHash = BucketHash.ofVersion(sink.bucketingVersion());
    bucketColumns = new int[sink.bucketing().columns().size()];
    for (int i = 0; i < bucketColumns.length; i++) {
      bucketColumns[i] = Column.indexOf(sink.layout().columns(), sink.bucketing().columns().get(i));
      bucketTypes.add(sink.layout().columns().get(bucketColumns[i]).type());
    }
  }

  /** Each row's group, or null for a bad row. The array lasts until the next call. */
  @Nullable Group[] route(VectorizedRowBatch batch, BadRows badRows) {
    if (routes.length < batch.size) {
      routes = new Group[batch.size];
      buckets = new int[batch.size];
    }
    if (refusedValues > MOST_REFUSED_VALUES) {
      distinctValues.clear();
      byDistinctValues.clear();
      refusedValues = 0;
    }
    if (sink.bucketing().isBucketed()) {
      bucketHash.buckets(batch, bucketColumns, bucketTypes, sink.bucketing().count(), buckets);
    }
    int stored = sink.layout().columns().size();
    ColumnVector[] values =
        Arrays.copyOfRange(batch.cols, stored, stored + sink.partitionColumns().size());
    keys.encode(values, batch.size);
    for (int row = 0; row < batch.size; row++) {
      routes[row] = badRows.has(row) ? null : groupOf(values, row, badRows);
    }
    return routes;
  }

  /** In the order in which they came. */
  List<Group> groups() {
    return groups;
  }

  private @Nullable Group groupOf(ColumnVector[] values, int row, BadRows badRows) {
    int number = distinctValues.numberOf(keys, row);
    if (number == byDistinctValues.size()) {
      byDistinctValues.add(destination(values, row));
    }
    Destination destination = byDistinctValues.get(number);
    if (destination.refusal != null) {
      badRows.add(row, destination.column, destination.refusal);
      return null;
    }
    Group group = destination.buckets[buckets[row]];
    return group != null ? group : addGroup(destination, buckets[row]);
  }

  private Group addGroup(Destination destination, int bucket) {
    Group group = new Group(destination.partition, bucket);
    destination.buckets[bucket] = group;
    groups.add(group);
    limits.checkFiles(groups.size());
    return group;
  }

  private Destination destination(ColumnVector[] values, int row) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      Column column = sink.partitionColumns().get(i);
      String text =
          PartitionNames.valueText(
              Values.get(values[i], column.type(), row), column.type(), sink.defaultPartition());
      String refusal = refusal(column.name(), text);
      if (refusal != null) {
        refusedValues++;
        return new Destination("", new Group[0], column.name(), refusal);
      }
      texts.add(text);
    }
    String name = PartitionNames.name(sink.partitionColumns(), texts);
    Destination destination = partitions.get(name);
    if (destination == null) {
      destination =
          new Destination(name, new Group[Math.max(1, sink.bucketing().count())], null, null);
      partitions.put(name, destination);
      limits.checkPartitions(partitions.size(), name);
      limits.checkPartitionsInATask(partitions.size());
    }
    return destination;
  }

  private @Nullable String refusal(String column, String value) {
    String only = sink.scope().get(column);
    if (only != null && !only.equals(value)) {
      return Messages.quote(value)
          + " lies outside --replace, which has "
          + Messages.quote(only)
          + ". Load the row by itself, or leave it out with --where.";
    }
    if (PartitionNames.folder(column, value).getBytes(UTF_8).length
        > PartitionNames.LONGEST_FOLDER) {
      return Messages.quote(value)
          + " is too long for a folder's name, which holds "
          + PartitionNames.LONGEST_FOLDER
          + " bytes. Shorten it, as with substr() in --partition.";
    }
    return null;
  }
}
