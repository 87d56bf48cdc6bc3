package dev.partload.load;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.Refusals;
import dev.partload.expr.tree.PartitionTerm;
import dev.partload.format.FileFormat;
import dev.partload.hive.SiteTimes;
import dev.partload.iceberg.catalog.IcebergDefinitions;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.registry.StorageFormats;
import dev.partload.table.Bucketing;
import dev.partload.table.ColumnRules;
import dev.partload.table.FileLayout;
import dev.partload.table.IcebergLayout;
import dev.partload.table.PartitionField;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.Table;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** How a new table is to be stored. Each is null, or not bucketed, where the user left it open. */
public record TableOptions(
    @Nullable Storage format,
    @Nullable String compression,
    @Nullable Path location,
    Bucketing bucketing) {
  public static UsageException incompleteBuckets() {
    return new UsageException(
        "Buckets need both --bucket-by and --buckets, and --sort-by sorts within buckets. For one sorted file a partition, use --buckets 1.");
  }

  /** Whether a new table is to be an Iceberg table. */
  boolean asksForIceberg(Catalog catalog) {
    return format == null ? catalog.holdsOnlyIceberg() : format.isIceberg();
  }

  Table designIceberg(
      LoadContext env, TableName name, List<Column> columns, List<PartitionTerm> terms)
      throws IOException {
    List<PartitionField> partitioning =
        new ArrayList<>(terms.stream().map(PartitionTerm::field).toList());
    if (bucketing.isBucketed()) {
      partitioning.add(bucketField());
    }
    Table table =
        new Table(
            name,
            columns,
            List.of(),
            new IcebergLayout(partitioning, sortOrder()).storage(),
            Bucketing.NONE,
            folder(env, name),
            location != null,
            Map.of(
                IcebergLayout.COMPRESSION,
                icebergCodec(Objects.requireNonNullElse(compression, "snappy"))),
            Table.NOT_CREATED);
    ColumnRules.check(table);
    return IcebergDefinitions.settled(table);
  }

  Table design(LoadContext env, TableName name, List<Column> columns, List<Column> partitionColumns)
      throws IOException {
    if (env.catalog().holdsOnlyIceberg()) {
      throw Refusals.onlyIceberg(env.catalog(), "Leave out --format, or give --format iceberg.");
    }
    checkSortsWithinBuckets();
    StorageFormat chosen = format == null ? StorageFormat.PARQUET : format.format();
    Map<String, String> properties =
        new HashMap<>(Map.of(Table.BUCKETING_VERSION, env.catalog().bucketingVersion()));
    if (compression != null || chosen == StorageFormat.PARQUET) {
      properties.putAll(
          StorageFormats.of(chosen)
              .compressionProperties(Objects.requireNonNullElse(compression, "snappy")));
    }

    Table table =
        new Table(
            name,
            columns,
            partitionColumns,
            Storage.of(chosen),
            bucketing,
            folder(env, name),
            location != null,
            properties,
            Table.NOT_CREATED);
    ColumnRules.check(table);
    return new SiteTimes(env.conf(), env.catalog()).ofNew(table);
  }

  /** Refuses a table that is stored otherwise than the user expects. */
  void checkAgainst(Table table, Configuration conf) {
    String actual = table.storage().name();
    if (format != null && !format.name().equals(actual)) {
      throw differs(table, "is stored as " + actual + ", not " + format.name(), "--format");
    }
    if (location != null && !location.equals(new Path(table.location()))) {
      throw differs(table, "lies at " + table.location() + ", not " + location, "--location");
    }
    if (table.isIceberg()) {
      checkAgainstIceberg(table);
    } else {
      checkAgainstHive(table, conf);
    }
  }

  private void checkAgainstIceberg(Table table) {
    // What a table that names no codec is written with.
    String has = table.properties().getOrDefault(IcebergLayout.COMPRESSION, "zstd");
    if (compression != null && !has.equalsIgnoreCase(icebergCodec(compression))) {
      throw differs(
          table,
          "has the compression " + Messages.printable(has) + ", not " + icebergCodec(compression),
          "--compression");
    }
    IcebergLayout layout = IcebergLayout.of(table);
    if (bucketing.isBucketed() && !layout.partitioning().contains(bucketField())) {
      throw differs(table, "is not partitioned by " + bucketField(), "--bucket-by and --buckets");
    }
    if (!sortOrder().isEmpty() && !sortOrder().equals(layout.order())) {
      throw differs(
          table, "is not" + new IcebergLayout(List.of(), sortOrder()).clauses(), "--sort-by");
    }
  }

  private void checkAgainstHive(Table table, Configuration conf) {
    checkSortsWithinBuckets();
    if (compression != null) {
      FileFormat files = StorageFormats.of(table.storage().format());
      String has = files.compression(table.layout(table.storage()), conf);
      String wanted =
          files.compression(
              new FileLayout(
                  table.name(),
                  table.columns(),
                  table.storage(),
                  files.compressionProperties(compression)),
              conf);
      if (!has.equals(wanted)) {
        throw differs(table, "has the compression " + has + ", not " + wanted, "--compression");
      }
    }
    if (bucketing.isBucketed() && !bucketing.equals(table.bucketing())) {
      throw differs(
          table,
          "has " + table.bucketing() + ", not " + bucketing,
          "--bucket-by, --buckets and --sort-by");
    }
  }

  private void checkSortsWithinBuckets() {
    if (!bucketing.isBucketed() && !bucketing.sortedBy().isEmpty()) {
      throw incompleteBuckets();
    }
  }

  private String folder(LoadContext env, TableName name) throws IOException {
    return location == null ? env.catalog().defaultLocation(name) : location.toString();
  }

  private PartitionField bucketField() {
    if (bucketing.columns().size() > 1) {
      throw new UsageException(
          "Iceberg buckets by one column at a time. Give --bucket-by one, or name each in --partition, as in 'bucket(4, a), bucket(4, b)'.");
    }
    return new PartitionField(PartitionField.BUCKET, bucketing.count(), bucketing.columns().get(0));
  }

  private List<IcebergLayout.SortField> sortOrder() {
    return bucketing.sortedBy().stream().map(IcebergLayout.SortField::of).toList();
  }

  /** Iceberg names codecs as Parquet does. */
  private static String icebergCodec(String name) {
    return StorageFormats.of(StorageFormat.PARQUET)
        .compressionProperties(name)
        .values()
        .iterator()
        .next()
        .toLowerCase(Locale.ROOT);
  }

  private static UsageException differs(Table table, String difference, String option) {
    return new UsageException(
        "The table "
            + table.name()
            + " exists and "
            + difference
            + ". Leave out "
            + option
            + ", or load into another table.");
  }
}
