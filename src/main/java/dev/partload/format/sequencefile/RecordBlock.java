package dev.partload.format.sequencefile;

import dev.partload.format.codec.Block;

/** The records between two sync marks. */
interface RecordBlock extends Block {
  /** An empty BytesWritable is a length of 0, in so many bytes. */
  int KEY_LENGTH = Integer.BYTES;

  void add(byte[] row, int start, int length);
}
