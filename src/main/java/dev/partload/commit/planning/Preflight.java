package dev.partload.commit.planning;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.catalog.Catalog;
import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.journal.PartitionAction;
import dev.partload.commit.journal.SchemaCompatibility;
import dev.partload.commit.journal.StatisticsProperties;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitErrors;
import dev.partload.commit.store.PathText;
import dev.partload.io.BadInputException;
import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.io.SystemFailureException;
import dev.partload.io.UsageException;
import dev.partload.table.Partition;
import dev.partload.table.PartitionNames;
import dev.partload.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds what would stop a commit halfway or harm the table, while stopping is still free. */
public record Preflight(CommitContext backend, Catalog catalog, Table table, TableFolder folder) {
  /**
   * The checks that need neither the lock nor the table, so that they come before it is created.
   */
  public static void checkNames(Catalog catalog, Table table, Change change) throws IOException {
    List<List<String>> values = new ArrayList<>();
    for (StagedPartition partition : change.partitions()) {
      checkLengths(PartitionNames.name(table.partitionColumns(), partition.values()));
      values.add(partition.values());
    }
    if (!change.addedColumns().isEmpty() && !table.isNew()) {
      catalog.checkColumnsCanChange(table);
    }
    catalog.checkStorable(table, table.isPartitioned() ? values : List.of());
  }

  public void check(List<PlannedAction> steps) throws IOException {
    for (PlannedAction planned : steps) {
      if (planned.step().action() == PartitionAction.Action.APPEND) {
        checkAppend(planned);
        checkMutable(planned);
      } else if (planned.step().action() == PartitionAction.Action.REWRITE) {
        checkAppend(planned);
      } else if (planned.step().action() == PartitionAction.Action.RENAME) {
        checkLengths(planned.step().name());
      }
      if (planned.step().action() != PartitionAction.Action.RESTORE) {
        checkImports(planned.step());
      }
    }
    new SharedLocations(catalog, table, folder).check(steps);
    new CaseFolding(folder).check(steps);
    checkMovable(steps);
  }

  private static void checkLengths(String partition) {
    for (String name : partition.split("/", -1)) {
      int length = name.getBytes(UTF_8).length;
      if (length > PartitionNames.LONGEST_FOLDER) {
        throw new BadInputException(
            "The partition folder "
                + Messages.quote(name)
                + " has a name of "
                + length
                + " bytes, and file systems allow "
                + PartitionNames.LONGEST_FOLDER
                + ". Partition by a shorter value.");
      }
    }
  }

  private void checkAppend(PlannedAction planned) {
    Partition registered = planned.registered();
    String partition = Messages.quote(planned.step().name());
    if (registered == null) {
      if (StatisticsProperties.of(planned.listing(), StatisticsProperties.UNKNOWN).numFiles() > 0) {
        throw new BadInputException(
            "The folder "
                + Messages.printable(planned.change().location())
                + " holds files, but is not a registered partition.\nRegister it with MSCK REPAIR TABLE "
                + table.name()
                + " and append again, or replace it with an overwrite.");
      }
    } else if (!planned.step().files().isEmpty()) {
      if (!SchemaCompatibility.same(registered.storage(), planned.step().storage())) {
        throw CommitErrors.changed(table, "got another format in the partition " + partition);
      }
      if (registered.bucketing().isBucketed()
          && !SchemaCompatibility.same(registered.bucketing(), table.bucketing())) {
        throw new UsageException(
            "The partition "
                + partition
                + " has other buckets than the table "
                + table.name()
                + ", so an append would break them. Overwrite the partition instead, which deletes the rows that it has.");
      }
    }
  }

  /** As in Hive, an immutable table takes an overwrite, and an append only where it is empty. */
  private void checkMutable(PlannedAction planned) throws IOException {
    PartitionAction step = planned.step();
    if (Boolean.parseBoolean(table.properties().get("immutable"))
        && !backend.store().namesIfPresent(step.folder()).stream().allMatch(Locations::isHidden)) {
      throw new UsageException(
          "The table "
              + table.name()
              + " is immutable, and "
              + (table.isPartitioned() ? "its partition " + Messages.quote(step.name()) + " " : "")
              + "already has files. Overwrite them, which deletes their rows, or set the table's property 'immutable' to 'false'.");
    }
  }

  private void checkImports(PartitionAction step) throws IOException {
    for (PartitionAction.Import file : step.imports()) {
      if (PathText.isWithin(file.source(), folder.path())
          || PathText.isWithin(file.source(), step.folder())) {
        throw new UsageException(
            Messages.printable(file.source())
                + " is already in the table "
                + table.name()
                + ". Use INSERT ... SELECT to move rows between partitions.");
      }
      if (!file.isWaiting(backend.store())) {
        throw new BadInputException(
            Messages.printable(file.source())
                + " was changed or moved while it was being loaded. Nothing was changed.");
      }
    }
  }

  private void checkMovable(List<PlannedAction> steps) throws IOException {
    Set<String> touched = new HashSet<>();
    for (PlannedAction planned : steps) {
      PartitionAction step = planned.step();
      if (planned.present()) {
        touched.add(step.folder());
      }
      if (step.movesItsFolder() || (!planned.present() && step.takesFiles())) {
        touched.add(PathText.parent(step.folder()));
      }
      if (step.origin() != null && step.movesItsFolder()) {
        touched.add(PathText.parent(step.origin().folder()));
      }
    }
    backend.forEach(new ArrayList<>(touched), this::checkMovable);
  }

  private void checkMovable(String path) throws IOException {
    String existing = path;
    while (!backend.store().exists(existing)) {
      existing = PathText.parent(existing);
    }
    String obstacle = backend.store().obstacle(existing, folder.path());
    if (obstacle != null) {
      throw new SystemFailureException(
          "Cannot change the folder "
              + Messages.printable(folder.locationOf(existing))
              + ": "
              + obstacle
              + ". Nothing was changed.");
    }
  }
}
