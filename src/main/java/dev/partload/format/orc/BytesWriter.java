package dev.partload.format.orc;

import dev.partload.format.ByteValues;
import dev.partload.format.StringDictionary;
import dev.partload.format.orc.encoding.BytesList;
import dev.partload.format.orc.encoding.IntegerRleV2;
import dev.partload.format.orc.encoding.LongList;
import dev.partload.format.orc.encoding.OrcOptions;
import dev.partload.format.orc.encoding.OrcStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** Writes strings and binaries. A stripe's first row group settles whether it has a dictionary. */
final class BytesWriter extends ColumnWriter {
  private enum Encoding {
    UNSETTLED,
    DIRECT,
    DICTIONARY
  }

  /** If so many values are all different, there is no need to look at more. */
  private static final int FIRST_LOOK = 512;

  private final OrcStream data = newStream(OrcProto.Stream.Kind.DATA);
  private final OrcStream length = newStream(OrcProto.Stream.Kind.LENGTH);
  private final OrcStream dictionaryData = newStream(OrcProto.Stream.Kind.DICTIONARY_DATA);
  private final BytesList pending = new BytesList();
  private final StringDictionary dictionary = new StringDictionary();
  private final LongList ids = new LongList();
  private final double threshold;
  private int[] uses = new int[0];
  private Encoding encoding = Encoding.UNSETTLED;

  BytesWriter(TypeDescription type, OrcOptions options) {
    super(type, options);
    threshold = type.getCategory() == Category.BINARY ? 0 : options.dictionaryThreshold;
  }

  @Override
  void addValues(ColumnVector vector, int from, int to) {
    BytesColumnVector values = (BytesColumnVector) vector;
    if (type.getCategory() != Category.CHAR) {
      pending.add(values, from, to);
      return;
    }
    for (int row = from; row < to; row++) {
      pending.add(values, row, row + 1);
      pending.padLast(ByteValues.padding(values, row, type.getMaxLength()));
    }
  }

  @Override
  long pendingBytes() {
    return pending.heldBytes() + dictionary.heldBytes();
  }

  @Override
  void encodeGroup(OrcProto.RowIndexEntry.Builder positions) {
    if (encoding == Encoding.UNSETTLED) {
      encoding = tryDictionary() ? Encoding.DICTIONARY : Encoding.DIRECT;
    } else if (encoding == Encoding.DICTIONARY) {
      lookUp(pending.lengths.size);
    }
    if (encoding == Encoding.DICTIONARY) {
      data.markRun(positions);
      countEntries();
      IntegerRleV2.UNSIGNED.drain(ids, data.raw);
      pending.clear();
    } else {
      data.mark(positions);
      length.markRun(positions);
      countValues();
      pending.drain(data, length);
    }
  }

  @Override
  ColumnEncoding.Builder encodeStripe() {
    ColumnEncoding.Builder result = super.encodeStripe();
    if (encoding == Encoding.DICTIONARY) {
      result.setKind(ColumnEncoding.Kind.DICTIONARY_V2).setDictionarySize(dictionary.size());
      dictionaryData.raw.write(dictionary.bytes(), 0, dictionary.stringBytes());
      for (int id = 0; id < dictionary.size(); id++) {
        ids.add(dictionary.length(id));
      }
      IntegerRleV2.UNSIGNED.drain(ids, length.raw);
      dictionary.clear();
    }
    encoding = Encoding.UNSETTLED;
    return result;
  }

  @Override
  boolean uses(OrcStream stream, ColumnEncoding ofStripe) {
    return stream == dictionaryData ? ofStripe.hasDictionarySize() : super.uses(stream, ofStripe);
  }

  private boolean tryDictionary() {
    int count = pending.lengths.size;
    if (threshold > 0 && count > 0) {
      lookUp(Math.min(count, FIRST_LOOK));
      if (dictionary.size() < 0.99 * FIRST_LOOK || threshold >= 1) {
        lookUp(count);
        if (dictionary.size() <= threshold * count) {
          return true;
        }
      }
    }
    ids.size = 0;
    dictionary.clear();
    return false;
  }

  /** Finds the ids of the row group's first values. */
  private void lookUp(int count) {
    ids.size = 0;
    long[] found = ids.reserve(count);
    long[] lengths = pending.lengths.values;
    byte[] bytes = pending.bytes.array();
    for (int i = 0, start = 0; i < count; start += (int) lengths[i++]) {
      found[i] = dictionary.idOf(bytes, start, (int) lengths[i]);
    }
    ids.size = count;
  }

  /** Gives the index each distinct string of the row group once. */
  private void countEntries() {
    if (uses.length < dictionary.size()) {
      uses = new int[2 * dictionary.size()];
    }
    for (int i = 0; i < ids.size; i++) {
      uses[(int) ids.values[i]]++;
    }
    byte[] bytes = dictionary.bytes();
    for (int id = 0; id < dictionary.size(); id++) {
      if (uses[id] > 0) {
        count(bytes, dictionary.start(id), dictionary.length(id), uses[id]);
        uses[id] = 0;
      }
    }
  }

  private void countValues() {
    long[] lengths = pending.lengths.values;
    for (int i = 0, start = 0; i < pending.lengths.size; start += (int) lengths[i++]) {
      count(pending.bytes.array(), start, (int) lengths[i], 1);
    }
  }

  private void count(byte[] bytes, int start, int size, int times) {
    if (type.getCategory() == Category.BINARY) {
      index.statistics.updateBinary(bytes, start, size, times);
    } else {
      index.statistics.updateString(bytes, start, size, times);
    }
    if (index.bloomFilter != null) {
      index.bloomFilter.addBytes(bytes, start, size);
    }
  }
}
