package dev.partload.format.orc;

import dev.partload.table.ByteBuilder;
import java.util.Arrays;
import org.apache.orc.OrcProto;

/** A stream of bits, the first highest. A byte may hold bits of two row groups. */
final class BitStream {
  final Stream stream;
  private final ByteBuilder bytes = new ByteBuilder(0);
  private int partial;
  private int partialBits;
  private int bitsOfLastGroup;

  BitStream(Stream stream) {
    this.stream = stream;
  }

  /** Takes 0 or 1. */
  void add(int bit) {
    partial = (partial << 1) | bit;
    if (++partialBits == Byte.SIZE) {
      bytes.write(partial);
      partialBits = 0;
    }
  }

  void addOnes(int count) {
    int left = count;
    for (; left > 0 && partialBits > 0; left--) {
      add(1);
    }
    int end = bytes.size() + left / Byte.SIZE;
    Arrays.fill(bytes.reserve(left / Byte.SIZE), bytes.size(), end, (byte) 0xff);
    bytes.setSize(end);
    for (left %= Byte.SIZE; left > 0; left--) {
      add(1);
    }
  }

  int pendingBytes() {
    return bytes.size();
  }

  void endGroup(OrcProto.RowIndexEntry.Builder entry) {
    stream.markRun(entry);
    entry.addPositions(bitsOfLastGroup);
    bitsOfLastGroup = partialBits;
    drain();
  }

  void endStripe() {
    while (partialBits > 0) {
      add(0);
    }
    bitsOfLastGroup = 0;
    drain();
  }

  private void drain() {
    ByteRuns.encode(bytes.array(), bytes.size(), stream.raw);
    bytes.setSize(0);
  }
}
