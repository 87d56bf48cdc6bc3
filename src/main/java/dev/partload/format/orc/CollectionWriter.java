package dev.partload.format.orc;

import dev.partload.format.orc.encoding.IntegerRleV2;
import dev.partload.format.orc.encoding.LongList;
import dev.partload.format.orc.encoding.OrcOptions;
import dev.partload.format.orc.encoding.OrcStream;
import dev.partload.table.value.Children;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;

/** Writes the lengths of arrays and maps, and hands on their entries. */
final class CollectionWriter extends ColumnWriter {
  private final OrcStream length = newStream(OrcProto.Stream.Kind.LENGTH);
  private final LongList pending = new LongList();
  private final List<ColumnWriter> children;

  CollectionWriter(TypeDescription type, OrcOptions options, List<ColumnWriter> children) {
    super(type, options);
    this.children = children;
  }

  @Override
  void addValues(ColumnVector vector, int from, int to) {
    for (int row = from; row < to; row++) {
      int first = Children.first(vector, row);
      int count = Children.count(vector, row);
      pending.add(count);
      index.statistics.updateCollectionLength(count);
      for (int i = 0; i < children.size(); i++) {
        children.get(i).add(Children.vector(vector, i), first, first + count);
      }
    }
  }

  @Override
  long pendingBytes() {
    return pending.bytes();
  }

  @Override
  void encodeGroup(OrcProto.RowIndexEntry.Builder positions) {
    length.markRun(positions);
    IntegerRleV2.UNSIGNED.drain(pending, length.raw);
  }
}
