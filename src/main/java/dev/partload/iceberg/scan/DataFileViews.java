package dev.partload.iceberg.scan;

import dev.partload.io.InputFile;
import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.table.TableName;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Table;
import org.apache.iceberg.hadoop.Util;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Puts what the manifests say of a data file into a form that travels to the tasks. */
final class DataFileViews {
  private final Configuration conf;
  private final Table table;
  private final ReadSchemas schemas;
  private final ReadSchema rows;
  private final ReadSchema positions;
  private final Map<String, PositionDeletes> positionFiles = new HashMap<>();
  private final Map<String, EqualityDeletes> keyFiles = new HashMap<>();

  DataFileViews(Configuration conf, TableName name, Table table) {
    this.conf = conf;
    this.table = table;
    schemas = new ReadSchemas(name, table);
    rows = schemas.ofRows();
    positions = schemas.ofPositions();
  }

  ReadSchema rows() {
    return rows;
  }

  InputFile file(ContentFile<?> file) {
    // The table's own FileIO sees to it that the tasks seek the file in the right store.
    Path path = new Path(table.io().newInputFile(file.location()).location());
    path = Util.getFs(path, conf).makeQualified(path);
    // A file is never written twice, so its time does not matter.
    return new InputFile(path, path.toString(), file.fileSizeInBytes(), 0);
  }

  DataFileView of(FileScanTask task) {
    String obstacle = obstacle(task.file());
    List<PositionDeletes> byPosition = new ArrayList<>();
    List<EqualityDeletes> byKey = new ArrayList<>();
    for (DeleteFile delete : task.deletes()) {
      obstacle = obstacle != null ? obstacle : obstacle(delete);

      if (delete.content() == FileContent.POSITION_DELETES) {
        byPosition.add(
            positionFiles.computeIfAbsent(
                delete.location(), unused -> new PositionDeletes(file(delete), positions)));
        continue;
      }

      ReadSchema keys = schemas.ofKeys(delete.equalityFieldIds()).orElse(null);
      if (keys == null) {
        obstacle = named(delete) + " deletes by columns that no schema of the table has any more";
      } else {
        byKey.add(
            keyFiles.computeIfAbsent(
                delete.location(), unused -> new EqualityDeletes(file(delete), keys)));
      }
    }
    return new DataFileView(
        task.file().location(),
        rows,
        constants(task),
        byPosition,
        byKey,
        task.spec().specId() != table.spec().specId(),
        obstacle);
  }

  /** By field id, the columns whose value the file's partition fixes. */
  Map<Integer, @Nullable Object> constants(FileScanTask task) {
    Map<Integer, @Nullable Object> constants = new HashMap<>();
    List<PartitionField> fields = task.spec().fields();
    for (int i = 0; i < fields.size(); i++) {
      NestedField source = table.schema().asStruct().field(fields.get(i).sourceId());
      if (source != null && fields.get(i).transform().isIdentity()) {
        Object value = task.partition().get(i, Object.class);
        constants.put(source.fieldId(), value == null ? null : stored(value, source.type()));
      }
    }
    return constants;
  }

  /** From Iceberg's own form of a value to that of {@code Values}. */
  private static Object stored(Object value, Type type) {
    return switch (type.typeId()) {
      case INTEGER, LONG -> ((Number) value).longValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case STRING -> value.toString();
      case DATE -> LocalDate.ofEpochDay((Integer) value);
      case TIMESTAMP -> DateTimeUtil.timestampFromMicros((Long) value);
      case UUID -> UUIDUtil.convert((UUID) value);
      case FIXED, BINARY -> ByteBuffers.toByteArray((ByteBuffer) value);
      default -> value;
    };
  }

  private static @Nullable String obstacle(ContentFile<?> file) {
    if (file.keyMetadata() != null) {
      return named(file) + " is encrypted";
    }
    return file.format() == FileFormat.PARQUET
        ? null
        : named(file)
            + " is in the format "
            + file.format()
            + ", and partload reads only the Parquet files of Iceberg tables";
  }

  private static String named(ContentFile<?> file) {
    return (file.content() == FileContent.DATA ? "the data file " : "the delete file ")
        + Messages.printable(Locations.shown(file.location()));
  }
}
