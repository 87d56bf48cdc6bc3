package dev.partload.job.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockCollectorTest {
  private static final Partitioner<BytesWritable, BytesWritable> BY_FIRST_BYTE =
      new Partitioner<>() {
        @Override
        public int getPartition(BytesWritable key, BytesWritable block, int reducers) {
          return block.getBytes()[0];
        }
      };

  @Test
  void longSortKeysLeaveMemoryHoweverFewTheyAre(@TempDir Path folder) throws IOException {
    try (LocalShuffle shuffle = new LocalShuffle(folder, 1, 1, 0)) {
      BlockCollector collector = new BlockCollector(shuffle, BY_FIRST_BYTE);
      BytesWritable key = new BytesWritable(new byte[1 << 20]);

      for (int block = 0; block < 9; block++) {
        collector.write(key, new BytesWritable(new byte[1]));
      }

      assertThat(shuffle.segments(0)).hasSize(2);
    }
  }

  @Test
  void aWavesFilesLastUntilItsLastReducerEnds(@TempDir Path folder) throws Exception {
    try (LocalShuffle shuffle = new LocalShuffle(folder, 4, 2, 0)) {
      BlockCollector collector = new BlockCollector(shuffle, BY_FIRST_BYTE);
      for (byte reducer = 0; reducer < 4; reducer++) {
        collector.write(new BytesWritable(), new BytesWritable(new byte[] {reducer}));
      }
      collector.close(null);

      shuffle.wave(0).removeReader(0);
      assertThat(firstByte(shuffle, 1)).isEqualTo(1);

      shuffle.wave(1).removeReader(1);
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().equals("free-scratch")) {
          thread.join();
        }
      }
      assertThatThrownBy(() -> firstByte(shuffle, 1)).isInstanceOf(ClosedChannelException.class);
      assertThat(firstByte(shuffle, 3)).isEqualTo(3);
    }
  }

  private static int firstByte(LocalShuffle shuffle, int reducer) throws IOException {
    SegmentCursor cursor = new SegmentCursor(shuffle.segments(reducer).get(0));
    byte[] block = new byte[1];
    cursor.advance();
    cursor.readBlock(block, 0);
    return block[0];
  }
}
