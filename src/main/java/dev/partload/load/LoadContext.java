package dev.partload.load;

import dev.partload.catalog.Catalog;
import dev.partload.commit.TableCommits;
import dev.partload.expr.tree.Expr;
import dev.partload.hive.HiveLog;
import dev.partload.hive.HiveTarget;
import dev.partload.iceberg.IcebergLog;
import dev.partload.iceberg.IcebergSite;
import dev.partload.iceberg.IcebergTarget;
import dev.partload.job.runner.ProgressListener;
import dev.partload.table.Table;
import dev.partload.target.Target;
import dev.partload.target.log.TableLog;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What every step of a load works with.
 *
 * @param parser reads the HiveQL expressions that a catalog holds
 */
public record LoadContext(
    Configuration conf, Catalog catalog, ProgressListener listener, Function<String, Expr> parser) {
  public Target target(Table table) {
    return target(table, null);
  }

  /** Its commits bear a statement's fingerprint. */
  public Target target(Table table, @Nullable String statement) {
    if (table.isIceberg()) {
      return new IcebergTarget(
          IcebergSite.of(conf, catalog, listener::note),
          table,
          () -> WorkFolder.create(conf),
          statement);
    }
    return new HiveTarget(
        conf,
        catalog,
        table,
        TableCommits.open(conf, catalog, table, listener::note).signedBy(statement));
  }

  /** For a command that runs no job. */
  public static TableLog log(
      Configuration conf, Catalog catalog, Table table, Consumer<String> notes) {
    return table.isIceberg()
        ? new IcebergLog(IcebergSite.of(conf, catalog, notes), table)
        : new HiveLog(TableCommits.open(conf, catalog, table, notes));
  }
}
