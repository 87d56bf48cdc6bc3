package dev.partload.plan;

import dev.partload.expr.tree.Expr;
import dev.partload.table.Bucketing;
import dev.partload.table.FileLayout;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files that a job writes.
 *
 * @param ownLayouts by name, the partitions that are not in the table's present format
 * @param order of the rows in each file, by the stored columns, where there are no buckets
 * @param dataFolder null if the files go into the job's own folder
 * @param next if these rows have more columns than they end up with, where they go then. Its
 *     formats judge their values
 */
public record Sink(
    FileLayout layout,
    Map<String, FileLayout> ownLayouts,
    PartitionScheme partitioning,
    Bucketing bucketing,
    int bucketingVersion,
    List<RowRule> rules,
    List<Query.Ordering> order,
    @Nullable DataFolder dataFolder,
    @Nullable Sink next)
    implements Serializable {
  /** The layout is the table's, as its format resolved it. */
  public static Sink table(
      Table table, FileLayout layout, String defaultPartition, Map<String, String> scope) {
    return new Sink(
        layout,
        Map.of(),
        new HivePartitionScheme(table.partitionColumns(), defaultPartition, scope),
        table.bucketing(),
        table.bucketingVersion(),
        List.of(),
        List.of(),
        null,
        null);
  }

  /** Files with no partitions or buckets. */
  public static Sink folder(FileLayout layout) {
    return new Sink(
        layout,
        Map.of(),
        HivePartitionScheme.UNPARTITIONED,
        Bucketing.NONE,
        2,
        List.of(),
        List.of(),
        null,
        null);
  }

  public List<Column> partitionColumns() {
    return partitioning.columns();
  }

  /** The stored columns, then the partition columns. */
  public List<Column> columns() {
    List<Column> all = new ArrayList<>(layout.columns());
    all.addAll(partitionColumns());
    return all;
  }

  /** An expression of the stored columns, as one of what a query reads. */
  public Expr over(Query query, Expr ofStored) {
    return ofStored.mapColumns(
        name -> {
          int position = Column.indexOf(layout.columns(), name);
          return Expr.cast(query.outputs().get(position), layout.columns().get(position).type());
        });
  }

  /** The order that a query must have for its files to be in {@link #order}. */
  public List<Query.Ordering> orderOver(Query query) {
    return order.stream()
        .map(term -> new Query.Ordering(over(query, term.key()), term.order()))
        .toList();
  }

  public FileLayout layoutOf(String partition) {
    return ownLayouts.getOrDefault(partition, layout);
  }

  /** Where the rows end up. */
  public Sink destination() {
    return next == null ? this : next;
  }

  /** A sink for rows on their way to this one. The layout starts with this one's columns. */
  public Sink precededBy(FileLayout wider) {
    return new Sink(
        wider, Map.of(), partitioning, bucketing, bucketingVersion, rules, List.of(), null, this);
  }

  public Sink withPartitioning(PartitionScheme scheme) {
    return new Sink(
        layout, ownLayouts, scheme, bucketing, bucketingVersion, rules, order, dataFolder, next);
  }

  public Sink withDataFolder(DataFolder folder) {
    return new Sink(
        layout, ownLayouts, partitioning, bucketing, bucketingVersion, rules, order, folder, next);
  }

  public Sink withBucketing(Bucketing newBucketing) {
    return new Sink(
        layout,
        ownLayouts,
        partitioning,
        newBucketing,
        bucketingVersion,
        rules,
        order,
        dataFolder,
        next);
  }

  public Sink withOwnLayouts(Map<String, FileLayout> layouts) {
    return next == null
        ? new Sink(
            layout,
            Map.copyOf(layouts),
            partitioning,
            bucketing,
            bucketingVersion,
            rules,
            order,
            dataFolder,
            null)
        : new Sink(
            layout,
            ownLayouts,
            partitioning,
            bucketing,
            bucketingVersion,
            rules,
            order,
            dataFolder,
            next.withOwnLayouts(layouts));
  }

  public Sink withRules(List<RowRule> newRules) {
    return new Sink(
        layout,
        ownLayouts,
        partitioning,
        bucketing,
        bucketingVersion,
        List.copyOf(newRules),
        order,
        dataFolder,
        next);
  }
}
