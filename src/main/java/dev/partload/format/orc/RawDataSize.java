package dev.partload.format.orc;

import java.util.List;
import org.apache.hadoop.hive.ql.util.JavaDataModel;
import org.apache.orc.OrcProto;

/** What Hive takes an ORC file's values to need as Java objects. */
final class RawDataSize {
  private RawDataSize() {}

  static long of(List<OrcProto.Type> types, List<OrcProto.ColumnStatistics> statistics) {
    long size = 0;
    for (int id = 0; id < types.size(); id++) {
      size += of(types.get(id).getKind(), statistics.get(id));
    }
    return size;
  }

  private static long of(OrcProto.Type.Kind kind, OrcProto.ColumnStatistics statistics) {
    JavaDataModel model = JavaDataModel.get();
    long count = statistics.getNumberOfValues();
    return switch (kind) {
      case BOOLEAN, BYTE, SHORT, INT, FLOAT -> count * model.primitive1();
      case LONG, DOUBLE -> count * model.primitive2();
      case DECIMAL -> count * model.lengthOfDecimal();
      case DATE -> count * model.lengthOfDate();
      case TIMESTAMP -> count * model.lengthOfTimestamp();
      case BINARY -> statistics.getBinaryStatistics().getSum();
      case STRING, CHAR, VARCHAR -> {
        long average = statistics.getStringStatistics().getSum() / Math.max(1, count);
        yield count * model.lengthForStringOfLength((int) average);
      }
      default -> 0;
    };
  }
}
