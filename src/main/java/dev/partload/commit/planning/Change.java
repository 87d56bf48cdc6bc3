package dev.partload.commit.planning;

import dev.partload.commit.journal.PartitionAction;
import dev.partload.commit.store.Disposal;
import dev.partload.table.Table;
import dev.partload.table.type.Column;
import dev.partload.target.LoadRecord;
import dev.partload.target.WriteMode;
import dev.partload.target.log.Receipt;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Anything that is committed: a load, or a statement that moves files.
 *
 * @param operation what the receipt calls it
 * @param imports those files of the one partition that are not in staging
 * @param undoes the token of the commit that this takes back
 */
public record Change(
    String operation,
    WriteMode mode,
    List<StagedPartition> partitions,
    List<PartitionAction.Import> imports,
    List<Column> addedColumns,
    LoadRecord delivery,
    Others others,
    @Nullable String undoes) {
  /** The operation after which a table has forgotten its inputs. */
  public static final String TRUNCATE = "truncate";

  /** The operation whose files skip the trash. */
  public static final String PURGE = "purge partitions";

  /** Plans, under the lock, what happens to partitions that get no new files. */
  public interface Others {
    Others NONE = planner -> {};

    void plan(CommitPlanner planner) throws IOException;
  }

  public static Change of(CommitRequest request) {
    WriteMode mode = request.mode();
    ReadSnapshot baseline = request.baseline();
    return new Change(
        mode.toString(),
        mode,
        request.partitions(),
        List.of(),
        request.addedColumns(),
        request.delivery(),
        planner -> {
          restating(mode).plan(planner);
          if (mode == WriteMode.GUARDED_OVERWRITE) {
            planner.checkNoneShrinks();
          }
          if (baseline != null) {
            planner.checkUntouchedSince(baseline);
          }
        },
        null);
  }

  public static Change statement(String operation, Others others) {
    return new Change(
        operation,
        WriteMode.OVERWRITE,
        List.of(),
        List.of(),
        List.of(),
        LoadRecord.NONE,
        others,
        null);
  }

  public static Change undo(String token, Others others) {
    return new Change(
        Receipt.UNDO,
        WriteMode.OVERWRITE,
        List.of(),
        List.of(),
        List.of(),
        LoadRecord.NONE,
        others,
        token);
  }

  public static Others restating(WriteMode mode) {
    return mode.restates()
        ? planner ->
            planner.select(
                values -> mode.restates(planner.table(), values), PartitionAction.Action.REMOVE)
        : Others.NONE;
  }

  public Disposal disposal(Table table, Configuration conf) {
    if (operation.equals(PURGE) || Disposal.TRASH.skipsTheTrash(table)) {
      return Disposal.PURGE;
    }
    return Disposal.keepsNothing(table, conf) ? Disposal.TRASH : Disposal.KEEP;
  }

  public String loadId(String token) {
    String id = delivery.screening().identity().id();
    return id == null ? token : id;
  }
}
