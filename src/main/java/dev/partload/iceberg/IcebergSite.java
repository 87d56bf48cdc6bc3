package dev.partload.iceberg;

import dev.partload.catalog.Catalog;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitErrors;
import dev.partload.commit.store.CommitSettings;
import dev.partload.iceberg.catalog.IcebergTables;
import dev.partload.io.Failures;
import dev.partload.io.PartloadException;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/**
 * What the work on a catalog's Iceberg tables needs. Tests put their faults in here.
 *
 * @param notes hears of retries, and of clean-up that failed
 */
public record IcebergSite(
    Configuration conf,
    Catalog catalog,
    IcebergTables tables,
    CommitSettings settings,
    Consumer<String> notes) {

  public static IcebergSite of(Configuration conf, Catalog catalog, Consumer<String> notes) {
    return new IcebergSite(
        conf, catalog, IcebergTables.of(conf, catalog), CommitSettings.of(conf), notes);
  }

  /** For work that changes nothing if it fails. Iceberg's exceptions are unchecked. */
  static <T> T orFail(String what, CommitErrors.Work<T> work) {
    try {
      return work.run();
    } catch (PartloadException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw CommitErrors.unchanged(what, e);
    }
  }

  /** Runs clean-up, whose failure must not fail a load, and returns whether it ended. */
  boolean tidy(String what, CommitContext.Chore chore) {
    try {
      chore.run();
      return true;
    } catch (IOException | RuntimeException e) {
      notes.accept("Could not " + what + ": " + Failures.describe(e));
      return false;
    }
  }
}
