package dev.partload.iceberg.scan;

import dev.partload.iceberg.files.IcebergPartitioning;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.jspecify.annotations.Nullable;

/** A table's partition specs: the one that new files get, and those that older files have. */
final class PartitionSpecs {
  /** A name that a job gives has an equals sign before its first slash. */
  private static final Pattern OLDER = Pattern.compile("spec-\\d+(/.*)?", Pattern.DOTALL);

  /** Bounds leave NaN out, and writers differ on the order of uuids. */
  private static final Set<TypeID> UNORDERED = Set.of(TypeID.FLOAT, TypeID.DOUBLE, TypeID.UUID);

  private final Table table;
  private final IcebergPartitioning current;

  PartitionSpecs(Table table) {
    this.table = table;
    current = new IcebergPartitioning(table.spec(), Map.of());
  }

  static boolean isOlder(String partition) {
    return OLDER.matcher(partition).matches();
  }

  String nameOf(DataFile file) {
    if (file.specId() == table.spec().specId()) {
      return current.nameOf(file.partition());
    }
    PartitionSpec spec = Objects.requireNonNull(table.specs().get(file.specId()));
    return "spec-"
        + spec.specId()
        + (spec.isUnpartitioned() ? "" : "/" + spec.partitionToPath(file.partition()));
  }

  /** The columns whose bounds {@link #olderFilesWithRowsOf} needs. */
  List<String> sources() {
    return table.spec().fields().stream()
        .map(field -> table.schema().findColumnName(field.sourceId()))
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** Finds the files of older specs that may hold a row of one of these current partitions. */
  Predicate<FileScanTask> olderFilesWithRowsOf(Collection<String> names) {
    PartitionSpec spec = table.spec();
    List<StructLike> tuples =
        names.stream().map(name -> current.tupleOf(current.keyOf(name), spec)).toList();
    return task -> {
      if (task.spec().specId() == spec.specId()) {
        return false;
      }
      List<StructLike> left = new ArrayList<>(tuples);
      for (int i = 0; i < spec.fields().size(); i++) {
        int position = i;
        Predicate<@Nullable Object> mayHave = valuesIn(task, spec.fields().get(i));
        left.removeIf(tuple -> !mayHave.test(tuple.get(position, Object.class)));
      }
      return !left.isEmpty();
    };
  }

  /** The values that a partition field may have for a file's rows. */
  @SuppressWarnings("unchecked")
  private Predicate<@Nullable Object> valuesIn(FileScanTask task, PartitionField field) {
    Type source = table.schema().findType(field.sourceId());
    if (source == null || field.transform().isVoid()) {
      return value -> true;
    }
    Comparator<Object> order =
        Comparator.nullsFirst(
            Comparators.forType(field.transform().getResultType(source).asPrimitiveType()));
    List<PartitionField> own = task.spec().fields();
    for (int i = 0; i < own.size(); i++) {
      if (own.get(i).sourceId() == field.sourceId()
          && own.get(i).transform().toString().equals(field.transform().toString())) {
        Object only = task.partition().get(i, Object.class);
        return value -> order.compare(value, only) == 0;
      }
    }

    ByteBuffer lower = figure(task.file().lowerBounds(), field);
    ByteBuffer upper = figure(task.file().upperBounds(), field);
    if (lower == null
        || upper == null
        || !field.transform().preservesOrder()
        || UNORDERED.contains(source.typeId())) {
      return value -> true;
    }
    Function<Object, Object> transform =
        ((Transform<Object, Object>) field.transform()).bind(source);
    Object least = transform.apply(Conversions.fromByteBuffer(source, lower));
    Object most = transform.apply(Conversions.fromByteBuffer(source, upper));
    return value ->
        value == null || (order.compare(least, value) <= 0 && order.compare(value, most) <= 0);
  }

  private static @Nullable ByteBuffer figure(
      @Nullable Map<Integer, ByteBuffer> bounds, PartitionField field) {
    return bounds == null ? null : bounds.get(field.sourceId());
  }
}
