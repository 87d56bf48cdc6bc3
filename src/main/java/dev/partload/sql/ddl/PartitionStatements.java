package dev.partload.sql.ddl;

import dev.partload.catalog.Refusals;
import dev.partload.commit.store.Disposal;
import dev.partload.expr.Compiler;
import dev.partload.expr.tree.Expr;
import dev.partload.expr.tree.PartitionTerm;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.load.LoadContext;
import dev.partload.rewrite.Compaction;
import dev.partload.sql.session.Session;
import dev.partload.sql.session.TablePartitions;
import dev.partload.sql.tree.Location;
import dev.partload.sql.tree.TableRef;
import dev.partload.table.Partition;
import dev.partload.table.PartitionNames;
import dev.partload.table.Table;
import dev.partload.table.type.ColumnType;
import dev.partload.target.PartitionChange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Adds, drops, renames, empties and lists partitions. */
public final class PartitionStatements {
  public record NewPartition(
      List<PartitionTerm> terms, @Nullable Location location, boolean ifNotExists) {}

  /** One comparison in DROP PARTITION. */
  public record Bound(String operator, PartitionTerm term) {}

  private final Session session;
  private final Table table;
  private final TablePartitions partitions;

  public PartitionStatements(Session session, TableRef name) throws IOException {
    this.session = session;
    table = session.table(name);
    partitions = new TablePartitions(session, table);
  }

  public void show(List<PartitionTerm> terms) throws IOException {
    if (table.isIceberg() && !table.partitioning().isEmpty()) {
      session.console().lines(icebergPartitions(terms));
      return;
    }
    partitions.requirePartitioned();
    session
        .console()
        .lines(
            terms.isEmpty()
                ? session.catalog().partitionNames(table)
                : partitions.namesWhere(partitions.matching(terms)));
  }

  public void add(List<NewPartition> asked) throws IOException {
    refuseIceberg("ADD PARTITION", "A partition is there once it has rows.");
    Map<String, Partition> added = new LinkedHashMap<>();
    for (NewPartition partition : asked) {
      List<String> values = partitions.values(partition.terms);
      String name = partitions.name(values);
      if (!added.containsKey(name) && partitions.find(partition.terms).isEmpty()) {
        Path folder =
            partition.location == null
                ? new Path(table.location() + Path.SEPARATOR + name)
                : partition.location.qualified(session.conf());
        added.put(
            name,
            new Partition(values, folder.toString(), table.storage(), table.bucketing(), Map.of()));
      } else if (!partition.ifNotExists) {
        throw new UsageException(
            table.name()
                + " already has the partition "
                + Messages.printable(name)
                + ". IF NOT EXISTS leaves it as it is.");
      }
    }
    session.catalog().checkStorable(table, added.values().stream().map(Partition::values).toList());
    for (Partition partition : added.values()) {
      session.makeFolder(partition.location());
    }
    session.catalog().addPartitions(table, List.copyOf(added.values()));
  }

  /** Drops those that are within all the bounds of any one list. */
  public void drop(List<List<Bound>> filters, Disposal disposal) {
    refuseIceberg(
        "DROP PARTITION",
        "Use DELETE in Hive, Spark or Trino, or replace the partition with partload load --replace.");
    List<Expr> conditions = new ArrayList<>();
    for (List<Bound> bounds : filters) {
      conditions.add(
          new Expr.Call(
              "and",
              bounds.stream().map(bound -> partitions.bound(bound.operator, bound.term)).toList()));
    }
    List<PartitionChange> dropped =
        session
            .commits(table)
            .dropPartitions(partitions.test(new Expr.Call("or", conditions)), disposal);
    session
        .console()
        .notes(
            dropped.stream()
                .map(partition -> "Dropped the partition " + partition.name())
                .toList());
    if (dropped.isEmpty()) {
      session.console().note("No partition of " + table.name() + " matches, so none was dropped.");
    }
  }

  public void rename(List<PartitionTerm> from, List<PartitionTerm> to) throws IOException {
    refuseIceberg(
        "RENAME PARTITION",
        "Its partitions follow from the rows, so use UPDATE in Hive, Spark or Trino.");
    session
        .commits(table)
        .renamePartition(partitions.existing(from).values(), partitions.values(to));
  }

  /** Unlike Hive, it takes any format, and all the partitions that match. */
  public void concatenate(List<PartitionTerm> terms) throws IOException, InterruptedException {

    if (!terms.isEmpty() && terms.size() == table.partitionColumns().size()) {
      partitions.existing(terms);
    }
    LoadContext env = session.environment();
    Predicate<String> matches = name -> true;
    if (!terms.isEmpty()) {
      matches =
          table.isIceberg()
              ? Set.copyOf(icebergPartitions(terms))::contains
              : Compaction.where(env, table, partitions.matching(terms), session.context());
    }
    session
        .console()
        .notes(
            Compaction.describe(
                table.name(), new Compaction(env, env.target(table), matches).run()));
  }

  public void truncate(List<PartitionTerm> terms) {
    refuseIceberg(
        "TRUNCATE", "Run it in Hive, Spark or Trino, or replace the rows with INSERT OVERWRITE.");
    if (!table.ownsItsFiles()) {
      throw new UsageException(
          table.name()
              + " is external, so its files are not TRUNCATE's to delete. To allow that, SET TBLPROPERTIES ('external.table.purge'='true').");
    }
    if (terms.isEmpty()) {
      session.commits(table).truncate();
    } else {
      session.commits(table).truncatePartitions(partitions.test(partitions.matching(terms)));
    }
  }

  /** A term names a field as the partitions' names do, as in at_month='2024-03'. */
  private List<String> icebergPartitions(List<PartitionTerm> terms) throws IOException {
    List<String> names = new ArrayList<>(session.environment().target(table).partitionNames());
    names.remove("");
    for (PartitionTerm term : terms) {
      String field = "/" + PartitionNames.escape(term.name()) + "=";
      if (term.value() == null
          || !term.isStatic()
          || (!names.isEmpty() && names.stream().noneMatch(name -> ("/" + name).contains(field)))) {
        throw new UsageException(
            "PARTITION takes a field of "
                + table.name()
                + " and a fixed value, as SHOW PARTITIONS prints them, and not "
                + Messages.quote(term.toString())
                + ".");
      }
      Object value =
          Compiler.valueOf(Expr.cast(term.value(), ColumnType.STRING), session.context());
      names.removeIf(
          name ->
              !("/" + name + "/")
                  .contains(field + PartitionNames.escape(String.valueOf(value)) + "/"));
    }
    Collections.sort(names);
    return names;
  }

  private void refuseIceberg(String statement, String wayOut) {
    if (table.isIceberg()) {
      throw Refusals.notForIceberg(table.name(), statement, wayOut);
    }
  }
}
