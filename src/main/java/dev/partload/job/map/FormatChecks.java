package dev.partload.job.map;

import dev.partload.format.ValueCheck;
import dev.partload.format.text.TextChecks;
import dev.partload.input.Source;
import dev.partload.job.input.BadRows;
import dev.partload.plan.Sink;
import dev.partload.registry.StorageFormats;
import dev.partload.table.FileLayout;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Turns away the rows that their partition's format would garble, while their lines are known. */
final class FormatChecks {
  private final Sink sink;
  private final IdentityHashMap<FileLayout, List<ValueCheck>> checks = new IdentityHashMap<>();

  FormatChecks(Sink sink, Source source) {
    this.sink = sink;
    add(sink.layout(), source);
    for (FileLayout layout : sink.ownLayouts().values()) {
      add(layout, source);
    }
  }

  /** Takes the rows that fail out of the routes. */
  @SuppressWarnings("ReferenceEquality")
  void apply(
      VectorizedRowBatch batch, int[] routes, List<OutputPartition> groups, BadRows badRows) {
    for (Map.Entry<FileLayout, List<ValueCheck>> entry : checks.entrySet()) {
      FileLayout layout = entry.getKey();
      for (ValueCheck check : entry.getValue()) {
        check.check(
            batch.cols[check.column()],
            batch.size,
            (row, reason) -> {
              if (routes[row] != OutputPartition.NONE
                  && sink.layoutOf(groups.get(routes[row]).partition) == layout) {
                badRows.add(row, layout.columns().get(check.column()).name(), reason);
                routes[row] = OutputPartition.NONE;
              }
            });
      }
    }
  }

  private void add(FileLayout layout, Source source) {
    if (!checks.containsKey(layout)) {
      checks.put(
          layout,
          StorageFormats.of(layout.storage().format())
              .valueChecks(source.isOfTables() ? byHivesRules(layout) : layout));
    }
  }

  /** Scripts write the null marker on purpose, as an empty string under NULL DEFINED AS ''. */
  private static FileLayout byHivesRules(FileLayout layout) {
    Map<String, String> properties = new HashMap<>(layout.properties());
    properties.put(TextChecks.ALLOWS_NULL_TEXT, "true");
    return new FileLayout(
        layout.table(), layout.columns(), layout.storage(), properties, layout.fields());
  }
}
