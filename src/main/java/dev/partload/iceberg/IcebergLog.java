package dev.partload.iceberg;

import dev.partload.iceberg.history.TableVersion;
import dev.partload.io.Messages;
import dev.partload.io.Parallel;
import dev.partload.table.Table;
import dev.partload.target.log.HistoryEntry;
import dev.partload.target.log.Receipt;
import dev.partload.target.log.Recovery;
import dev.partload.target.log.TableLog;
import dev.partload.target.log.TableStatus;
import dev.partload.target.log.UndoResult;
import java.util.ArrayList;
import java.util.List;

/** The commits of an Iceberg table, as its ledger shows them. */
public record IcebergLog(IcebergSite site, Table table) implements TableLog {
  private static final int RECENT = 10;

  @Override
  public TableStatus status() {
    return read(
        version -> {
          List<Receipt> recent = new ArrayList<>();
          for (int number = version.commits().last();
              number > 0 && recent.size() < RECENT;
              number--) {
            if (!version.standing().rolledBack().get(number)) {
              recent.add(version.commits().commit(number).receipt());
            }
          }
          return new TableStatus(recent, null, null, WriteSigns.of(site, version).list());
        });
  }

  @Override
  public Recovery finish() {
    return table.isNew()
        ? new Recovery(null, List.of())
        : IcebergSite.orFail(
            "recover " + table.name(),
            () -> new DeadWrites(site, OpenTable.of(site, table)).sweepThoroughly());
  }

  /** No commit is ever half done. */
  @Override
  public Recovery abandon() {
    return finish();
  }

  @Override
  public List<HistoryEntry> history() {
    return read(version -> new UndoRules(version).entriesFrom(1));
  }

  @Override
  public UndoResult undo(String loadId) {
    finish().describe().forEach(site.notes());
    return IcebergSite.orFail(
        "undo " + Messages.quote(loadId),
        () -> new IcebergUndo(site, OpenTable.of(site, table), loadId).run());
  }

  @Override
  public UndoResult previewUndo(String loadId) {
    return IcebergSite.orFail(
        "look at " + table.name(),
        () -> new IcebergUndo(site, OpenTable.of(site, table), loadId).preview());
  }

  private <T> T read(Parallel.Mapping<TableVersion, T> work) {
    return IcebergSite.orFail(
        "read the receipts of " + table.name(), () -> OpenTable.of(site, table).read(work));
  }
}
