package dev.partload.input;

import dev.partload.io.Messages;
import dev.partload.table.type.Column;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a load knows of its input's columns before it reads any.
 *
 * @param columns null if they are to be inferred
 * @param partitionColumns those whose values name partitions
 * @param mentioned those that the command speaks of
 * @param areDeclared whether the command gives the columns, and not the table
 * @param tableProperties among them what earlier loads gave {@link SampledInput#toRemember to
 *     remember}
 */
public record ExpectedColumns(
    @Nullable List<Column> columns,
    List<String> partitionColumns,
    Set<String> mentioned,
    boolean areDeclared,
    Map<String, String> tableProperties) {

  /**
   * For an input that lacks columns. A partition column is most often one that --partition
   * computed.
   */
  public static String adviceOnPartitions(
      Collection<String> missing, Collection<String> partitionColumns) {
    return missing.stream()
        .filter(partitionColumns::contains)
        .findFirst()
        .map(
            name ->
                " The table is partitioned by "
                    + Messages.quote(name)
                    + ": if that is fixed or computed, give its --partition to every load.")
        .orElse("");
  }
}
