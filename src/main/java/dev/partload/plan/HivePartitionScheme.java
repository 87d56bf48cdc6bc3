package dev.partload.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.Messages;
import dev.partload.table.PartitionNames;
import dev.partload.table.PartitionValues;
import dev.partload.table.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Hive's partitions, in which NULL and the empty string are one.
 *
 * @param scope values by partition column; a row in any other partition is a bad row
 */
public record HivePartitionScheme(
    List<Column> columns, String defaultPartition, Map<String, String> scope)
    implements PartitionScheme {
  static final PartitionScheme UNPARTITIONED =
      new HivePartitionScheme(List.of(), PartitionNames.DEFAULT_PARTITION, Map.of());

  @Override
  public String nameOf(List<@Nullable Object> values) {
    return PartitionNames.name(columns, texts(values));
  }

  @Override
  public PartitionKey keyOf(String name) {
    List<@Nullable Object> values = new ArrayList<>();
    for (String text : PartitionNames.values(name)) {
      values.add(PartitionValues.parse(text, columns.get(values.size()).type(), defaultPartition));
    }
    return new PartitionKey(name, values);
  }

  @Override
  public Optional<Misfit> misfit(List<@Nullable Object> values) {
    List<String> texts = texts(values);
    for (int i = 0; i < texts.size(); i++) {
      String reason = refusal(columns.get(i).name(), texts.get(i));
      if (reason != null) {
        return Optional.of(new Misfit(columns.get(i).name(), reason));
      }
    }
    return Optional.empty();
  }

  private List<String> texts(List<@Nullable Object> values) {
    List<String> texts = new ArrayList<>();
    for (Column column : columns) {
      texts.add(
          PartitionNames.valueText(values.get(texts.size()), column.type(), defaultPartition));
    }
    return texts;
  }

  private @Nullable String refusal(String column, String value) {
    String only = scope.get(column);
    if (only != null && !only.equals(value)) {
      return Misfit.outsideScope(column, value, only).reason();
    }
    if (PartitionNames.folder(column, value).getBytes(UTF_8).length
        > PartitionNames.LONGEST_FOLDER) {
      return Messages.quote(value)
          + " is too long for a folder's name, which holds "
          + PartitionNames.LONGEST_FOLDER
          + " bytes. Shorten it, as with substr() in --partition.";
    }
    return null;
  }
}
