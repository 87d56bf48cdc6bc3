package dev.partload.sql.dml;

import dev.partload.commit.FolderOutput;
import dev.partload.commit.folder.Staging;
import dev.partload.commit.guard.OwnershipGuard;
import dev.partload.commit.planning.StagedFile;
import dev.partload.hive.HiveFileNames;
import dev.partload.io.Locations;
import dev.partload.job.LoadJob;
import dev.partload.job.input.JobInput;
import dev.partload.load.JobExecutor;
import dev.partload.load.JobOutcome;
import dev.partload.load.JobOutput;
import dev.partload.plan.JobPlan;
import dev.partload.plan.LoadLimits;
import dev.partload.plan.RejectBudget;
import dev.partload.plan.Sink;
import dev.partload.registry.StorageFormats;
import dev.partload.sql.query.ProjectedRelation;
import dev.partload.sql.query.ScratchFile;
import dev.partload.sql.query.StageRunner;
import dev.partload.sql.session.Session;
import dev.partload.sql.tree.Destination;
import dev.partload.table.FileLayout;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.TableName;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** INSERT OVERWRITE DIRECTORY. */
final class FolderInsert {
  private final StageRunner stages;
  private final Session session;
  private final Path folder;
  private final FileLayout layout;

  FolderInsert(StageRunner stages, Destination.IntoFolder into, List<Column> selected)
      throws IOException {
    this.stages = stages;
    session = stages.session();
    folder = into.folder().qualified(session.conf());
    OwnershipGuard.checkReplaceable(session.conf(), session.catalog(), folder);
    Storage storage = into.storage().applyTo(Storage.of(StorageFormat.TEXTFILE));
    List<Column> columns = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (Column column : ScratchFile.columns(Column.types(selected))) {
      String name = selected.get(columns.size()).name();
      Column named = taken.contains(name) ? column : new Column(name, column.type());
      taken.add(named.name());
      columns.add(named.onWallClock());
    }
    TableName name = new TableName(session.currentDatabase(), "directory");
    layout =
        StorageFormats.of(storage.format())
            .resolve(
                new FileLayout(name, columns, storage, storage.serdeProperties()), session.conf());
  }

  void run(ProjectedRelation rows) throws IOException, InterruptedException {
    JobPlan plan =
        new JobPlan(
            "partload: write " + folder,
            rows.query(session),
            Sink.folder(layout),
            LoadLimits.of(session.conf(), RejectBudget.NONE),
            JobPlan.Goal.WRITE);
    JobInput input = stages.input(rows.from());
    FolderOutput output = FolderOutput.open(session.conf(), folder, session.console()::note);
    try (Staging staging = output.stage()) {
      // A cluster's tasks cannot write to this machine.
      boolean fetch = LoadJob.runsOnACluster(session.conf()) && Locations.isLocal(folder);
      JobExecutor pipeline =
          new JobExecutor(session.environment(), fetch ? stages.newPath() : staging.workFolder());
      JobOutcome run = pipeline.run(plan, input);
      run.verify();
      List<StagedFile> files =
          HiveFileNames.of(
              JobOutput.byPartition(session.conf(), run, pipeline).get(0).files(),
              plan.sink(),
              staging.token());
      output.replace(staging, fetch ? fetched(files, staging.workFolder()) : files);
      stages.summarize(run.tally(), Locations.shown(folder));
    }
  }

  private List<StagedFile> fetched(List<StagedFile> files, Path local) throws IOException {
    List<StagedFile> copies = new ArrayList<>();
    for (StagedFile file : files) {
      Path copy = new Path(local, Integer.toString(copies.size()));
      file.path().getFileSystem(session.conf()).copyToLocalFile(file.path(), copy);
      copies.add(new StagedFile(copy, file.name(), file.statistics()));
    }
    return copies;
  }
}
